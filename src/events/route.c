#include "events/route.h"

// Events between the stages of a prefetch: enough for the memory to arrive.
enum { PREFETCH_DISTANCE = 4, LOOK_AHEAD = (TABLE_PREFETCH_STAGES + 1) * PREFETCH_DISTANCE };

Route route_new(Arena *arena, Engine *engine, const EventInputs *inputs)
{
    const Route route = {engine, NEW_MANY(arena, Input *, inputs->count)};
    for (uint32_t i = 0; i < inputs->count; i++)
        route.inputs[i] = engine_input(engine, inputs->items[i].element);
    return route;
}

static Event routed(const Route *route, const InputEvent *event)
{
    return (Event){event->input == CLOCK_ONLY ? NULL : route->inputs[event->input], event->opcode,
                   event->is_shine, event->values};
}

bool route_apply(Route *route, const EventBatch *batch, uint32_t index)
{
    // The batch was written on another core.
    if (index + 2 * LOOK_AHEAD < batch->count) {
        __builtin_prefetch(&batch->events[index + 2 * LOOK_AHEAD]);
        __builtin_prefetch(batch->events[index + LOOK_AHEAD].values + 2);
    }
    for (unsigned stage = 0; stage < TABLE_PREFETCH_STAGES; stage++) {
        const uint32_t ahead = index + (TABLE_PREFETCH_STAGES - stage) * PREFETCH_DISTANCE;
        const Event coming = ahead < batch->count ? routed(route, &batch->events[ahead]) : (Event){0};
        if (coming.input)
            engine_prefetch(&coming, stage);
    }
    const InputEvent *given = route->current = &batch->events[index];
    const Event event = routed(route, given);
    const bool is_running = (!given->has_time || engine_advance(route->engine, given->time)) &&
                            (!event.input || engine_apply(route->engine, &event));
    route->current = NULL;
    return is_running;
}
