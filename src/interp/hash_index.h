// From hashes to the numbers of entries, which the user keeps. Tables and dictionaries are built on it.
#ifndef INTERP_HASH_INDEX_H
#define INTERP_HASH_INDEX_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Entries count from 1, so that a zeroed slot is empty and a zeroed link leads nowhere.
typedef uint32_t EntryId;

typedef struct HashSlot {
    uint32_t hash;
    EntryId entry;
} HashSlot;

// Open addressing with linear probing. A zeroed HashIndex is empty.
typedef struct HashIndex {
    HashSlot *slots;
    uint32_t mask, count;
    uint32_t shift; // leaves as many bits of a hash as the mask has
} HashIndex;

static inline uint32_t hash_combine(uint32_t hash, uint32_t more)
{
    return (hash << 5 | hash >> 27) * 0x85EBCA6BU + more;
}

// By the hash's high bits, where a multiplicative hash spreads consecutive keys evenly.
static inline uint32_t hash_index_home(const HashIndex *index, uint32_t hash)
{
    return hash >> index->shift;
}

static inline const HashSlot *hash_index_home_slot(const HashIndex *index, uint32_t hash)
{
    return &index->slots[hash_index_home(index, hash)];
}

// The next entry with this hash, or 0. `probe` starts at 0 and keeps the place.
static inline EntryId hash_index_next(const HashIndex *index, uint32_t hash, uint32_t *probe)
{
    while (index->slots) {
        const HashSlot slot = index->slots[(hash_index_home(index, hash) + (*probe)++) & index->mask];
        if (!MIN(slot.entry, slot.hash ^ hash)) // either is 0: one branch, and a predictable one
            return slot.entry;
    }
    return 0;
}

void hash_index_add(HashIndex *index, uint32_t hash, EntryId entry);
void hash_index_remove(HashIndex *index, uint32_t hash, EntryId entry);
void hash_index_finish(HashIndex *index);

#endif
