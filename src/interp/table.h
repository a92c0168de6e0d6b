// Rows by key, in order of insertion. An entry keeps its number while it lives, so that indexes, queues
// and timers can hang their own arrays beside the table.
#ifndef INTERP_TABLE_H
#define INTERP_TABLE_H

#include "interp/hash_index.h"
#include "interp/value.h"

typedef struct TableEntry {
    Record *row;   // owned; its key never changes
    uint32_t mark; // the table's user may keep anything in the low bits; TABLE_GONE hides the row
    uint32_t hash;
    EntryId previous, next;
} TableEntry;

// The row is deleted, but its entry stays until the event is over, so that readers can see what it was.
enum { TABLE_GONE = 1 << 30 };

// Set `key`, and leave the rest zero.
struct Table {
    Indexes key;
    TableEntry *entries; // entry 0 closes the ring of the others
    uint32_t count, used, capacity;
    bool has_object_key; // these two are for prefetching, and go by the first row
    uint32_t row_size;   // up to MOST_PREFETCHED_BYTES
    EntryId spare;
    HashIndex index;
    GQueue cursors;
};

// A key to look for: `values[places[i]]` stands for the table's key column i.
typedef struct Key {
    const Value *values;
    const uint32_t *places;
    uint32_t hash;
} Key;

// Nearly every key has one column. The functions on keys take the first by itself, which spares those a loop.
static inline Key table_key_at(const Table *table, const Value *values, const uint32_t *places)
{
    uint32_t hash = G_LIKELY(table->key.count) ? value_hash(values[places[0]]) : 0;
    for (uint32_t i = 1; G_UNLIKELY(i < table->key.count); i++)
        hash = hash_combine(hash, value_hash(values[places[i]]));
    return (Key){values, places, hash};
}

// The key of fields that are laid out as the table's rows are.
static inline Key table_key(const Table *table, const Value *fields)
{
    return table_key_at(table, fields, table->key.items);
}

static inline bool table_key_has_null(const Table *table, const Value *fields)
{
    for (uint32_t i = 1; G_UNLIKELY(i < table->key.count); i++)
        if (value_is_null(fields[table->key.items[i]]))
            return true;
    return table->key.count && value_is_null(fields[table->key.items[0]]);
}

static inline bool table_row_has_key(const Table *table, const Record *row, Key key)
{
    for (uint32_t i = 1; G_UNLIKELY(i < table->key.count); i++)
        if (!value_same_key(row->fields[table->key.items[i]], key.values[key.places[i]]))
            return false;
    return !table->key.count || value_same_key(row->fields[table->key.items[0]], key.values[key.places[0]]);
}

// 0 if there is none. It finds a row that is gone, too.
static inline EntryId table_find(const Table *table, Key key)
{
    EntryId id;
    for (uint32_t probe = 0; (id = hash_index_next(&table->index, key.hash, &probe));)
        if (G_LIKELY(table_row_has_key(table, table->entries[id].row, key)))
            break;
    return id;
}

// Takes over the caller's reference. The key must be new.
EntryId table_add(Table *table, Key key, Record *row);
void table_remove(Table *table, EntryId id);
void table_finish(Table *table);

// Before table_finish, for rows whose memory is about to go as a whole.
void table_abandon_rows(Table *table);

// Null for entry 0 and for a row that is gone.
static inline Record *table_row(const Table *table, EntryId id)
{
    return id && !(table->entries[id].mark & TABLE_GONE) ? table->entries[id].row : NULL;
}

// The entry after `id`, or the first after 0; 0 at the end. It includes those that are gone.
static inline EntryId table_next(const Table *table, EntryId id)
{
    return table->entries ? table->entries[id].next : 0;
}

// For a pass over all rows in no order, with `id` from 1 to `used`. That is nearer to their order in memory.
static inline Record *table_row_in_passing(const Table *table, EntryId id)
{
    enum { AHEAD = 12 };
    record_prefetch(table->entries[MIN(id + AHEAD, table->used)].row, table->row_size);
    return table->entries[id].row;
}

// A place among the rows that stays good while they come and go.
typedef struct Cursor {
    GList link;
    Table *table; // null once the cursor is closed or the table finished
    EntryId last; // the entry that it has passed, or 0
} Cursor;

void cursor_open(Cursor *cursor, const Table *table);
void cursor_close(Cursor *cursor);

int table_compare_keys(const Table *table, const Record *a, const Record *b);

// An array beside a table, with an item for each entry. New items are zero.
typedef struct Annex {
    char *items;
    size_t size;
} Annex;

void annex_grow(Annex *annex, size_t size);
void annex_finish(Annex *annex);

static inline void *annex_item(Annex *annex, EntryId id, size_t item_size)
{
    if (G_UNLIKELY(id * item_size >= annex->size))
        annex_grow(annex, 2 * item_size * ((size_t)id + 1));
    return annex->items + id * item_size;
}

#define ANNEX_ITEM(Type, annex, id) ((Type *)annex_item(annex, id, sizeof(Type)))

#endif
