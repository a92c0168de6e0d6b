// Runs a job for each of many files on all cores, and hands the results over in order.
#ifndef CLI_PARALLEL_H
#define CLI_PARALLEL_H

#include "aleri2ccl.h"

typedef struct Parallel {
    unsigned count; // of files
    unsigned jobs;  // how many run at once; 0 for one on each core
    bool shows_progress;
    const char *activity; // for the progress line: "Converting"
    // Runs on any thread, and must not print. A null result is handed over like any other.
    A2cResult *(*produce)(unsigned index, const void *data);
    // Runs for one file at a time, by rising index, and may print. False stops the run. The result is freed
    // afterwards, so that only a few are in memory at a time.
    bool (*consume)(unsigned index, const A2cResult *result, void *data);
    void *data;
} Parallel;

// Returns false if `consume` stopped it.
bool parallel_run(const Parallel *work);

#endif
