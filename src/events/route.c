#include "events/route.h"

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

static void prefetch(const Route *route, const EventBatch *batch, uint32_t first)
{
    Event coming[ENGINE_PREFETCH_EVENTS];
    const uint32_t count = MIN(batch->count - first, ENGINE_PREFETCH_EVENTS);
    for (uint32_t i = 0; i < count; i++)
        coming[i] = routed(route, &batch->events[first + i]);
    engine_prefetch(coming, count);
}

bool route_apply(Route *route, const EventBatch *batch, uint32_t index)
{
    if (index % ENGINE_PREFETCH_EVENTS == 0)
        prefetch(route, batch, index);
    const InputEvent *given = route->current = &batch->events[index];
    const Event event = routed(route, given);
    const bool is_running = (!given->has_time || engine_advance(route->engine, given->time)) &&
                            (!event.input || engine_apply(route->engine, &event));
    route->current = NULL;
    return is_running;
}
