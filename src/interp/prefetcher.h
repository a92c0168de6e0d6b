// Asks for the memory that coming searches of tables will need. A search goes from a slot to an entry to a
// row and perhaps its key's text, and each step would wait for memory. Here it takes one step a round, while
// other work goes on.
#ifndef INTERP_PREFETCHER_H
#define INTERP_PREFETCHER_H

#include "interp/table.h"

enum { PREFETCH_STEPS = 4, PREFETCH_ROUND_SIZE = 8 };

typedef struct Search {
    const Table *table;
    uint32_t hash;
    EntryId entry;
} Search;

typedef struct PrefetchRound {
    Search items[PREFETCH_ROUND_SIZE];
    uint32_t count;
    bool has_text; // at the start of some key
} PrefetchRound;

// A zeroed Prefetcher is ready. The tables must outlive its use.
typedef struct Prefetcher {
    PrefetchRound rounds[PREFETCH_STEPS];
    uint32_t newest;
} Prefetcher;

static inline void prefetcher_announce(Prefetcher *prefetcher, const Table *table, Key key)
{
    enum { SMALL_TABLE_ROWS = 1000 }; // in the cache already
    PrefetchRound *round = &prefetcher->rounds[prefetcher->newest];
    if (table->count <= SMALL_TABLE_ROWS || round->count == PREFETCH_ROUND_SIZE)
        return;
    round->items[round->count++] = (Search){table, key.hash};
    round->has_text |= key.values[key.places[0]].kind == TYPE_STRING;
}

// A search is ready once PREFETCH_STEPS of these have followed its announcement.
void prefetcher_step(Prefetcher *prefetcher);

#endif
