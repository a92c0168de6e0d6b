// Hand-written statements in place of generated ones. docs/settings.md describes them.
#ifndef OVERRIDES_OVERRIDES_H
#define OVERRIDES_OVERRIDES_H

#include "ccl/read.h"

typedef struct Overrides {
    const Project *model;
    const SourceFile *model_file, *file;
} Overrides;

// Merges the overrides into the model's migrated project, withdraws the findings that they settle, and checks
// the result as CCL. The project is then fit only for printing.
void overrides_apply(Context *context, const Overrides *overrides, Project *project,
                     const CclReadOptions *options);

#endif
