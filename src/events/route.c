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

// Events are announced in groups, so that the waits for their memory overlap.
enum { GROUP_EVENTS = 8, MOST_GROUP_BYTES = 8192 };

static const InputEvent *group_at(const EventBatch *batch, uint32_t index, uint32_t groups_ahead)
{
    return &batch->events[MIN(index + groups_ahead * GROUP_EVENTS, batch->count - 1)];
}

G_ALWAYS_INLINE static inline void prefetch_between(const void *start, const void *end)
{
    const size_t size = MIN((uintptr_t)end - (uintptr_t)start, MOST_GROUP_BYTES);
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}

// Another core has written the events, so they must be fetched too. Their values mostly lie in order.
static void look_ahead(const Route *route, const EventBatch *batch, uint32_t index)
{
    const InputEvent *groups[4];
    for (uint32_t i = 0; i < G_N_ELEMENTS(groups); i++)
        groups[i] = group_at(batch, index, ENGINE_LOOKAHEAD + i);
    prefetch_between(groups[2], groups[3] + 1);
    prefetch_between(groups[1]->values, groups[2]->values);
    for (const InputEvent *coming = groups[0]; coming < groups[1]; coming++) {
        const Event event = routed(route, coming);
        if (event.input)
            engine_announce(&event);
    }
    engine_prefetch(route->engine);
}

bool route_apply(Route *route, const EventBatch *batch, uint32_t index)
{
    if (index % GROUP_EVENTS == 0)
        look_ahead(route, batch, index);
    const InputEvent *given = route->current = &batch->events[index];
    const Event event = routed(route, given);
    const bool is_running = (!given->has_time || engine_advance(route->engine, given->time)) &&
                            (!event.input || engine_apply(route->engine, &event));
    route->current = NULL;
    return is_running;
}
