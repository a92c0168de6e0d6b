#include "interp/table.h"

#include "base/block.h"

static EntryId take_entry(Table *table)
{
    const EntryId spare = table->spare;
    if (spare) {
        table->spare = table->entries[spare].next;
        return spare;
    }
    if (table->used + 1 >= table->capacity) {
        const uint32_t capacity = MAX(table->capacity * 2, 4);
        table->entries =
            block_grow(table->entries, table->capacity * sizeof(TableEntry), capacity * sizeof(TableEntry));
        table->capacity = capacity;
    }
    return ++table->used;
}

static void learn_layout(Table *table, const Record *row)
{
    table->row_size = (uint32_t)MIN(sizeof *row + row->pool->width * sizeof(Value), MOST_PREFETCHED_BYTES);
    FOR_EACH (index, table->key)
        table->has_object_key |= value_is_object(row->fields[*index]);
}

EntryId table_add(Table *table, Key key, Record *row)
{
    if (G_UNLIKELY(!table->entries))
        learn_layout(table, row);
    const EntryId id = take_entry(table), last = table->entries[0].previous;
    table->entries[id] = (TableEntry){.row = row, .previous = last, .hash = key.hash};
    table->entries[last].next = table->entries[0].previous = id;
    hash_index_add(&table->index, key.hash, id);
    table->count++;
    return id;
}

void table_remove(Table *table, EntryId id)
{
    const TableEntry entry = table->entries[id];
    for (const GList *link = table->cursors.head; link; link = link->next)
        if (((Cursor *)link->data)->last == id)
            ((Cursor *)link->data)->last = entry.previous;
    table->entries[entry.previous].next = entry.next;
    table->entries[entry.next].previous = entry.previous;
    table->entries[id] = (TableEntry){.next = table->spare};
    table->spare = id;
    table->count--;
    hash_index_remove(&table->index, entry.hash, id);
    record_release(entry.row);
}

void table_abandon_rows(Table *table)
{
    table->used = 0;
}

void table_finish(Table *table)
{
    while (table->cursors.head)
        cursor_close(table->cursors.head->data);
    for (EntryId id = 1; id <= table->used; id++)
        record_release(table_row_in_passing(table, id));
    block_free(table->entries, table->capacity * sizeof(TableEntry));
    hash_index_finish(&table->index);
    *table = (Table){.key = table->key};
}

// The list of cursors is no part of what the table holds, so a reader may add to it.
void cursor_open(Cursor *cursor, const Table *table)
{
    *cursor = (Cursor){{.data = cursor}, (Table *)table};
    g_queue_push_tail_link(&cursor->table->cursors, &cursor->link);
}

void cursor_close(Cursor *cursor)
{
    if (cursor->table)
        g_queue_unlink(&cursor->table->cursors, &cursor->link);
    cursor->table = NULL;
}

int table_compare_keys(const Table *table, const Record *a, const Record *b)
{
    FOR_EACH (index, table->key) {
        const int order = value_compare(a->fields[*index], b->fields[*index]);
        if (order)
            return order;
    }
    return 0;
}

void annex_grow(Annex *annex, size_t size)
{
    annex->items = block_grow(annex->items, annex->size, size);
    annex->size = size;
}

void annex_finish(Annex *annex)
{
    block_free(annex->items, annex->size);
    *annex = (Annex){0};
}
