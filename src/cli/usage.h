// Faults in the command line, and what was probably meant.
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "cli/cli.h"

// Like usage_error, with "Did you mean" as the advice unless `meant` is null.
A2cStatus usage_error_meaning(const char *meant, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Of the words, which end in a null: the only one that starts with `written`, else one that is spelt nearly
// like it, else null.
const char *word_meant(const char *written, const char *const *words);

#endif
