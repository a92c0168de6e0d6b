// Faults in the command line, and what was probably meant.
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "base/suggest.h"
#include "cli/cli.h"

// Like usage_error, with "Did you mean" as the advice unless `meant` is null.
A2cStatus usage_error_meaning(const char *meant, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
