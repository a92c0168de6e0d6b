// Events and rows as CSV that the readers take back exactly.
#ifndef EVENTS_WRITE_H
#define EVENTS_WRITE_H

#include "events/event.h"
#include "events/rows.h"

// Tagged CSV: a line for the event's time, if it has one, and a line for the event.
void event_append_csv(GString *out, const EventInputs *inputs, const InputEvent *event);

// Headed CSV.
void rows_append_csv(GString *out, const Rows *rows);

// FOLDER/NAME.csv, with %-escapes for what a file's name can't safely have.
const char *rows_path(Arena *arena, const char *folder, const char *name);

char opcode_letter(Opcode opcode);

#endif
