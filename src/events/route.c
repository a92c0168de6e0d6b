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

bool route_apply(Route *route, const EventBatch *batch, uint32_t index)
{
    const Event coming = routed(route, &batch->events[MIN(index + ENGINE_LOOKAHEAD, batch->count - 1)]);
    if (coming.input)
        engine_announce(&coming);
    const InputEvent *given = route->current = &batch->events[index];
    const Event event = routed(route, given);
    const bool is_running = (!given->has_time || engine_advance(route->engine, given->time)) &&
                            (!event.input || engine_apply(route->engine, &event));
    route->current = NULL;
    return is_running;
}
