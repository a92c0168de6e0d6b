// Sends events to one engine.
#ifndef EVENTS_ROUTE_H
#define EVENTS_ROUTE_H

#include "engine/engine.h"
#include "events/event.h"

typedef struct Route {
    Engine *engine;
    Input **inputs;            // by the events' numbers; events for a null one only move the clock
    const InputEvent *current; // while the engine works on it, for its callbacks
} Route;

// For an engine that runs the project that the inputs are of. For another, set `inputs` by hand.
Route route_new(Arena *arena, Engine *engine, const EventInputs *inputs);

// Moves the clock and applies one event of a batch, and prefetches for those after it. False once the engine
// has stopped.
bool route_apply(Route *route, const EventBatch *batch, uint32_t index);

#endif
