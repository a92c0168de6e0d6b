#include "validate/script.h"

void script_add(Script *script, const InputEvent *event)
{
    const uint32_t width = event_width(script->inputs, event);
    InputEvent copy = *event;
    copy.values = NEW_MANY(&script->arena, Value, width);
    for (uint32_t i = 0; i < width; i++)
        copy.values[i] = value_keep(event->values[i]);
    ARRAY_PUSH(&script->arena, script->events, copy);
}

void script_finish(Script *script)
{
    FOR_EACH (event, script->events)
        event_release(script->inputs, event);
    arena_finish(&script->arena);
    *script = (Script){script->inputs};
}
