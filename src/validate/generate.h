// Events made up from a model, to bring out any difference between it and a project.
#ifndef VALIDATE_GENERATE_H
#define VALIDATE_GENERATE_H

#include "validate/hints.h"
#include "validate/script.h"

typedef struct Generator Generator;

// The same seed gives the same events.
Generator *generator_new(const EventInputs *inputs, const Hints *hints, uint64_t seed,
                         uint64_t planned_count);
void generator_free(Generator *generator);

// Adds `count` more events to the script. Steps of the clock count too.
void generator_fill(Generator *generator, Script *script, uint32_t count);

#endif
