#include "interp/prefetcher.h"

static PrefetchRound *round_of_age(Prefetcher *prefetcher, uint32_t age)
{
    return &prefetcher->rounds[(prefetcher->newest + PREFETCH_STEPS - age) % PREFETCH_STEPS];
}

static const Record *row_found(const Search *search)
{
    return search->table->entries[search->entry].row;
}

static void prefetch_key(const Table *table, const Record *row)
{
    for (uint32_t i = 0; row && i < table->key.count; i++)
        if (value_is_object(row->fields[table->key.items[i]]))
            __builtin_prefetch(row->fields[table->key.items[i]].object);
}

void prefetcher_step(Prefetcher *prefetcher)
{
    FOR_EACH (search, *round_of_age(prefetcher, 1))
        search->entry = hash_index_next(&search->table->index, search->hash, &(uint32_t){0});
    FOR_EACH (search, *round_of_age(prefetcher, 0))
        __builtin_prefetch(&search->table->index.slots[hash_index_home(&search->table->index, search->hash)]);
    FOR_EACH (search, *round_of_age(prefetcher, 1)) {
        __builtin_prefetch(&search->table->entries[search->entry].row);
        __builtin_prefetch(&search->table->entries[search->entry].mark); // an entry may span two cache lines
    }
    FOR_EACH (search, *round_of_age(prefetcher, 2))
        record_prefetch(row_found(search));
    PrefetchRound *oldest = round_of_age(prefetcher, 3);
    for (uint32_t i = 0; oldest->has_text && i < oldest->count; i++)
        prefetch_key(oldest->items[i].table, row_found(&oldest->items[i]));
    oldest->count = 0;
    oldest->has_text = false;
    prefetcher->newest = (prefetcher->newest + 1) % PREFETCH_STEPS;
}
