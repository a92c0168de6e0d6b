// One input of a join, and the way to its rows by the join's columns, as they were before the wave and are
// now.
#ifndef ENGINE_JOIN_SIDE_H
#define ENGINE_JOIN_SIDE_H

#include "engine/node.h"

typedef struct Match {
    const Record *row;
    bool was_there, is_there;
} Match;

typedef struct SideLink SideLink;

typedef struct Side {
    Feed feed;
    bool is_kept; // by an outer join, where it has no partner
    uint32_t width;
    const Closure **columns; // that the condition compares
    Value *values;           // room for theirs

    // Where they include the input's key, its own table serves. Otherwise there is an index, which is built
    // when it is first needed: reference data that never changes costs the other side nothing.
    uint32_t *key_places;
    bool is_indexed;
    Table buckets;
    RecordPool *bucket_pool;
    Annex heads, links; // beside `buckets`, and beside the input's table
    ARRAY(SideLink *) touched;
} Side;

typedef struct Matches {
    const SideLink *next, *head;
    Match found[2];
    uint32_t count, taken;
} Matches;

void side_init(Side *side, Feed feed, const Join *join, bool is_right, Compiler *compiler);
void side_finish(Side *side);

// Tells this side's input, if plain columns of its rows are the key of the other side's table.
void side_announce_lookup(const Side *side, const Side *other);

// For a side that is indexed, these go before and after all else in a wave.
void side_open(Side *side);
void side_close(Side *side);

// Makes the row current, and works out its join columns. False if one is null, and so matches nothing.
bool side_values(Side *side, const Record *row, Value *values);

static inline void matches_clear(Matches *matches)
{
    matches->next = matches->head = NULL;
    matches->count = matches->taken = 0;
}

void side_find(Side *side, const Value *values, Matches *matches);
bool matches_next(Matches *matches, Match *match);

#endif
