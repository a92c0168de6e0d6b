// The rows of a result: what a window holds, or what a stream has emitted.
#ifndef EVENTS_ROWS_H
#define EVENTS_ROWS_H

#include "engine/engine.h"

typedef struct Row {
    Record *record; // owned
    Opcode opcode;
} Row;

// They must be finished before the engine that made them.
typedef struct Rows {
    const Schema *schema;
    bool has_opcodes; // they are a delta stream's
    GArray *items;    // of Row
} Rows;

// None yet.
static inline Rows rows_new(const Schema *schema)
{
    return (Rows){schema, .items = g_array_new(false, false, sizeof(Row))};
}

// A window's rows in key order. For a stream, none yet.
Rows rows_of(const Relation *relation);

// Adds what a stream has emitted in the current wave.
void rows_add_changes(Rows *rows, const Relation *relation);

Rows rows_copy(const Rows *rows);
void rows_finish(Rows *rows);

static inline const Row *rows_at(const Rows *rows, uint32_t index)
{
    return &g_array_index(rows->items, Row, index);
}

#endif
