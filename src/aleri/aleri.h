// The AleriML front end.
#ifndef ALERI_ALERI_H
#define ALERI_ALERI_H

#include "base/source.h"
#include "ir/project.h"

// Prepares libxml2. Call it before reading on several threads.
void aleri_init(void);

// Reads a Platform document, or a fragment with no root. `encoding`, or null for UTF-8, serves a file that
// declares none. Returns null after a fatal finding; other faults leave broken definitions.
Project *aleri_read(Context *context, const char *path, Bytes bytes, const char *encoding);

#endif
