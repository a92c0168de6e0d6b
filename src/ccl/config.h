// The .ccr file, which holds a project's run-time settings. People fill it in, so it is only added to.
#ifndef CCL_CONFIG_H
#define CCL_CONFIG_H

#include "base/text.h"
#include "ir/project.h"

// The path of the .ccr that belongs beside a CCL file.
const char *config_path(Arena *arena, const char *ccl_path);

// Puts in `out` the file at `path`, if there is one, with the project's properties that it lacks; or nothing,
// if it lacks none. Reports a file that can't be read or is no .ccr, and returns false.
bool config_merge(Context *context, const Project *project, const char *path, Text *out);

#endif
