// The CCL front end.
#ifndef CCL_READ_H
#define CCL_READ_H

#include "base/source.h"
#include "ir/project.h"

typedef struct CclReadOptions {
    Target target;
    bool follows_imports;
    const char *encoding; // of imported files that have no byte order mark; null for UTF-8
} CclReadOptions;

// A statement that can't be parsed is reported and becomes a broken definition, and reading goes on.
Project *ccl_read(Context *context, const SourceFile *file, const CclReadOptions *options);

#endif
