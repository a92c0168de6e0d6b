// Finds a pattern's matches, for CCL's MATCHING and for the rules of an Aleri PatternStream alike.
#ifndef ENGINE_MATCHER_H
#define ENGINE_MATCHER_H

#include "engine/node.h"

typedef struct Matcher Matcher;

// `inputs` has a node for each of the query's sources, and must last.
Matcher *matcher_new(const Select *select, Node *const *inputs, Compiler *compiler);
void matcher_start(Matcher *matcher);

// Ends the attempts whose time is up, and then takes the changes of the wave, input by input.
void matcher_run(Matcher *matcher);

// Makes the events of the next match the machine's current rows. False once all have been taken.
bool matcher_next(Matcher *matcher);

int64_t matcher_next_due(const Matcher *matcher);
void matcher_finish(Matcher *matcher);

#endif
