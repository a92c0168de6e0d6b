// Asks for the memory that coming searches of tables and dictionaries will need. A search goes from a slot to
// an entry, and in a table on to a row and perhaps its strings. Each step would wait for memory. Here it
// takes one step a round, while other work goes on.
#ifndef INTERP_PREFETCHER_H
#define INTERP_PREFETCHER_H

#include "interp/table.h"

enum { PREFETCH_STEPS = 4, PREFETCH_ROUND_SIZE = 64 };

// A search that some values are likely to cause: of a table, or else of the dictionary in a variable.
typedef struct Lookup {
    const Table *table;
    const Value *variable;
    const uint32_t *places; // of the key among the values
} Lookup;

typedef struct Search {
    union {
        const Table *table;
        const Value *variable; // which may get another dictionary meanwhile
    };
    uint32_t hash;
    EntryId entry;
} Search;

typedef struct Searches {
    Search items[PREFETCH_ROUND_SIZE];
    uint32_t count;
} Searches;

typedef struct PrefetchRound {
    Searches of_tables, of_dictionaries;
} PrefetchRound;

// A zeroed Prefetcher is ready. The tables and variables must outlive its use.
typedef struct Prefetcher {
    PrefetchRound rounds[PREFETCH_STEPS];
    uint32_t newest;
} Prefetcher;

void prefetcher_announce(Prefetcher *prefetcher, const Lookup *lookup, const Value *values);

// Call it before any table or variable changes again. A search is ready once PREFETCH_STEPS of these have
// followed its announcement.
void prefetcher_step(Prefetcher *prefetcher);

#endif
