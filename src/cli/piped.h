// Standard input, which `-` stands for.
#ifndef CLI_PIPED_H
#define CLI_PIPED_H

#include "cli/options.h"

// The value to store for an option: what was written, except that a piped calendar gets a path.
const char *piped_value(Arena *arena, const Option *option, const char *written);

// Readies standard input for its one reader. If there are more, it says so and returns false.
bool piped_prepare(const Invocation *invocation);

#endif
