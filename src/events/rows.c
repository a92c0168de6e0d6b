#include "events/rows.h"

static void add(Rows *rows, const Record *record, Opcode opcode)
{
    g_array_append_vals(rows->items, &(Row){record_retain(record), opcode}, 1);
}

static int compare_keys(const void *left, const void *right, void *table)
{
    return table_compare_keys(table, ((const Row *)left)->record, ((const Row *)right)->record);
}

Rows rows_of(const Relation *relation)
{
    Rows rows = {relation->schema, relation->shape == SHAPE_DELTA, g_array_new(false, false, sizeof(Row))};
    const Table *table = &relation->table;
    for (EntryId id = 0; relation->shape == SHAPE_WINDOW && (id = table_next(table, id));)
        if (table_row(table, id))
            add(&rows, table_row(table, id), OPCODE_INSERT);
    g_array_sort_with_data(rows.items, compare_keys, (void *)table);
    return rows;
}

void rows_add_changes(Rows *rows, const Relation *relation)
{
    FOR_EACH (change, relation->changes) {
        if (change->after)
            add(rows, change->after, change->before ? OPCODE_UPDATE : OPCODE_INSERT);
        else
            add(rows, change->before, OPCODE_DELETE);
    }
}

Rows rows_copy(const Rows *rows)
{
    const Rows copy = {rows->schema, rows->has_opcodes, g_array_copy(rows->items)};
    for (uint32_t i = 0; i < copy.items->len; i++)
        record_retain(rows_at(&copy, i)->record);
    return copy;
}

void rows_finish(Rows *rows)
{
    for (uint32_t i = 0; rows->items && i < rows->items->len; i++)
        record_release(rows_at(rows, i)->record);
    g_clear_pointer(&rows->items, g_array_unref);
}
