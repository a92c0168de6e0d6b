// From the events that showed a difference to a few that still do.
#ifndef VALIDATE_SHRINK_H
#define VALIDATE_SHRINK_H

#include "validate/script.h"
#include "validate/trial.h"

typedef struct Counterexample {
    InputEvents events; // their values are the script's
    bool is_minimal;    // no one event can be left out
    Trial *trial;       // on just those events; the caller frees it. Null if the script shows no difference.
} Counterexample;

Counterexample shrink(Arena *arena, const Setup *setup, const Pair *pair, InputEvents events);

#endif
