#include "interp/prefetcher.h"

static PrefetchRound *round_of_age(Prefetcher *prefetcher, uint32_t age)
{
    return &prefetcher->rounds[(prefetcher->newest + PREFETCH_STEPS - age) % PREFETCH_STEPS];
}

void prefetcher_step(Prefetcher *prefetcher)
{
    PrefetchRound *newest = round_of_age(prefetcher, 0), *middle = round_of_age(prefetcher, 1),
                  *oldest = round_of_age(prefetcher, 2);
    FOR_EACH (search, *middle)
        search->entry = hash_index_next(&search->table->index, search->hash, &(uint32_t){0});
    FOR_EACH (search, *newest)
        __builtin_prefetch(&search->table->index.slots[hash_index_home(&search->table->index, search->hash)]);
    FOR_EACH (search, *middle) {
        __builtin_prefetch(&search->table->entries[search->entry].row);
        __builtin_prefetch(&search->table->entries[search->entry].mark); // an entry may span two cache lines
    }
    FOR_EACH (search, *oldest)
        record_prefetch(search->table->entries[search->entry].row);
    oldest->count = 0;
    prefetcher->newest = (prefetcher->newest + 1) % PREFETCH_STEPS;
}
