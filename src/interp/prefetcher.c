#include "interp/prefetcher.h"

#include "interp/dict.h"

enum {
    FEW_KEYS = 1000,         // so many are in the cache already
    SHORT_STRING_BYTES = 44, // a string's head, and as much of its text as memcmp() reads at once
};

static PrefetchRound *round_of_age(Prefetcher *prefetcher, uint32_t age)
{
    return &prefetcher->rounds[(prefetcher->newest + PREFETCH_STEPS - age) % PREFETCH_STEPS];
}

// Null unless the variable holds one that is worth the trouble.
static const Dict *large_dictionary(const Value *variable)
{
    return variable->kind == TYPE_DICTIONARY && variable->dict->count > FEW_KEYS ? variable->dict : NULL;
}

static void add(Searches *searches, Search search)
{
    if (searches->count < PREFETCH_ROUND_SIZE)
        searches->items[searches->count++] = search;
}

void prefetcher_announce(Prefetcher *prefetcher, const Lookup *lookup, const Value *values)
{
    PrefetchRound *round = &prefetcher->rounds[prefetcher->newest];
    if (lookup->table && lookup->table->count > FEW_KEYS)
        add(&round->of_tables, (Search){.table = lookup->table,
                                        .hash = table_key_at(lookup->table, values, lookup->places).hash});
    else if (!lookup->table && large_dictionary(lookup->variable))
        add(&round->of_dictionaries,
            (Search){.variable = lookup->variable, .hash = value_hash(values[lookup->places[0]])});
}

// GCC drops a call to a function that does nothing but prefetch, so all of them are inlined.
G_ALWAYS_INLINE static inline void prefetch_span(const void *start, size_t size)
{
    __builtin_prefetch(start);
    __builtin_prefetch((const char *)start + size - 1);
}

static const Record *row_found(const Search *search)
{
    return search->table->entries[search->entry].row;
}

G_ALWAYS_INLINE static inline void prefetch_objects(const Record *row)
{
    for (uint32_t i = 0; row && i < MIN(row->pool->width, MOST_PREFETCHED_BYTES / sizeof(Value)); i++)
        if (value_is_object(row->fields[i]))
            prefetch_span(row->fields[i].object, SHORT_STRING_BYTES);
}

static void step_tables(Prefetcher *prefetcher)
{
    FOR_EACH (search, round_of_age(prefetcher, 0)->of_tables)
        __builtin_prefetch(hash_index_home_slot(&search->table->index, search->hash));
    FOR_EACH (search, round_of_age(prefetcher, 1)->of_tables) {
        search->entry = hash_index_next(&search->table->index, search->hash, &(uint32_t){0});
        prefetch_span(&search->table->entries[search->entry], sizeof(TableEntry));
    }
    Searches *found = &round_of_age(prefetcher, 2)->of_tables;
    FOR_EACH (search, *found)
        record_prefetch(row_found(search), search->table->row_size);
    ARRAY_KEEP_IF(search, *found, search->table->has_object_key);
    FOR_EACH (search, round_of_age(prefetcher, 3)->of_tables)
        prefetch_objects(row_found(search));
    round_of_age(prefetcher, 3)->of_tables.count = 0;
}

static void step_dictionaries(Prefetcher *prefetcher)
{
    FOR_EACH (search, round_of_age(prefetcher, 0)->of_dictionaries)
        __builtin_prefetch(hash_index_home_slot(&search->variable->dict->index, search->hash));
    FOR_EACH (search, round_of_age(prefetcher, 1)->of_dictionaries) {
        const Dict *dict = large_dictionary(search->variable);
        const EntryId id = dict ? hash_index_next(&dict->index, search->hash, &(uint32_t){0}) : 0;
        if (id)
            prefetch_span(&dict->entries[id - 1], sizeof(DictEntry));
    }
    round_of_age(prefetcher, 1)->of_dictionaries.count = 0;
}

void prefetcher_step(Prefetcher *prefetcher)
{
    step_tables(prefetcher);
    step_dictionaries(prefetcher);
    prefetcher->newest = (prefetcher->newest + 1) % PREFETCH_STEPS;
}
