// Events held in memory, so that they can be run again.
#ifndef VALIDATE_SCRIPT_H
#define VALIDATE_SCRIPT_H

#include "events/event.h"

typedef ARRAY(InputEvent) InputEvents;

// Set `inputs`, and leave the rest zero. It owns its events' values.
typedef struct Script {
    const EventInputs *inputs;
    Arena arena;
    InputEvents events;
} Script;

void script_add(Script *script, const InputEvent *event);
void script_finish(Script *script);

#endif
