// An output that is also an input, where no job can see it: standard output, and the settings file.
#ifndef CLI_CLASH_H
#define CLI_CLASH_H

#include "cli/cli.h"

// Reports it, and returns false, if standard output or -o is a file that the invocation names as an input.
bool outputs_spare_inputs(const Invocation *invocation);

#endif
