// Digests of a model's elements, which tell whether one has changed.
#ifndef ALERI_FINGERPRINT_H
#define ALERI_FINGERPRINT_H

#include "base/source.h"

// For each position that is a key of `digests`, sets the value to the SHA-256 of the element that starts
// there, in hexadecimal. Layout, line ends, comments and the order of attributes don't count.
void aleri_fingerprint(Context *context, const SourceFile *model, GHashTable *digests);

#endif
