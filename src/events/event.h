// Events as files have them. They name an input by its number, so any engine can take them.
#ifndef EVENTS_EVENT_H
#define EVENTS_EVENT_H

#include "interp/value.h"
#include "ir/project.h"

typedef struct EventInput {
    const char *name;
    const char *alias; // NAME, for an input NAME_in that NAME reads; or null
    const Schema *schema;
    const Element *element; // null for a dump
    bool is_plain;          // its values need no release
    Indexes optional;       // the columns that a header may lack
} EventInput;
typedef ARRAY(EventInput) EventInputs;

// In the order in which the project declares them.
EventInputs event_inputs_of(Arena *arena, const Project *project);

// In place of an input's number: the event only moves the clock.
#define CLOCK_ONLY NOT_FOUND

typedef struct InputEvent {
    uint32_t input;
    Opcode opcode; // 0 for the input's default
    bool is_shine, has_time;
    int64_t time;     // in microseconds
    const char *path; // lives as long as the context; null if the event comes from no file
    uint64_t line;
    Value *values; // one for each column; use value_keep on those that are to outlive the batch
} InputEvent;

typedef struct EventBatch {
    InputEvent *events;
    uint32_t count;
    double progress;  // the part of the input that has been read, from 0 to 1
    bool has_objects; // other than lent strings, so that its values must be released
} EventBatch;

static inline uint32_t event_width(const EventInputs *inputs, const InputEvent *event)
{
    return event->input == CLOCK_ONLY ? 0 : inputs->items[event->input].schema->columns.count;
}

static inline void event_release(const EventInputs *inputs, const InputEvent *event)
{
    if (event->input == CLOCK_ONLY || inputs->items[event->input].is_plain)
        return;
    for (uint32_t i = event_width(inputs, event); i-- > 0;)
        value_release(event->values[i]);
}

#endif
