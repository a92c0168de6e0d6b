// How the files of a folder fared: the summary line, and the exit status.
#ifndef CLI_TALLY_H
#define CLI_TALLY_H

#include "cli/reporter.h"

typedef struct Tally {
    Reporter *reporter;
    const char *noun; // for what is counted: "model"
    unsigned clean, with_warnings, with_errors, failed, passed_over;
    A2cStatus status; // the worst so far
} Tally;

// Counts and reports a file's result. Returns false after a fault in the options, which every other file
// would repeat.
bool tally_count(Tally *tally, const char *path, const A2cResult *result);

// The same for a file that was found in a folder, where XML that is not a model gets only a note.
bool tally_report(Tally *tally, const char *path, const A2cResult *result);

// Counts failures that have been reported already.
void tally_add_failures(Tally *tally, unsigned count);

// Prints "Converted 2 models: ...", with the verb given, and returns the status. It is a failure to have
// found no model.
A2cStatus tally_conclude(const Tally *tally, const char *verb, const char *folder);

#endif
