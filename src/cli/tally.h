// How the files of a folder fared: the summary line, and the exit status.
#ifndef CLI_TALLY_H
#define CLI_TALLY_H

#include "aleri2ccl.h"

// A zeroed Tally is ready for use.
typedef struct Tally {
    unsigned clean, with_warnings, with_errors, failed, passed_over;
    A2cStatus status; // the worst so far
} Tally;

// Counts a file's result, and prints its findings; for XML that is not a model, a note. Returns false after
// a fault in the options, which every other file would repeat.
bool tally_report(Tally *tally, const A2cResult *result);

// Counts failures that have been reported already.
void tally_add_failures(Tally *tally, unsigned count);

// Prints "Converted 2 models: ...", with the verb given, and returns the status. It is a failure to have
// found no model.
A2cStatus tally_conclude(const Tally *tally, const char *verb, const char *folder);

#endif
