// What the fuzzer tries, and the test suite replays. docs/testing.md describes each target's input.
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stddef.h>

// Null, or the promise that the input shows to be broken. The sanitizers find all other faults.
const char *fuzz_try(const char *target, const char *bytes, size_t length);

#endif
