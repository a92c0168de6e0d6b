#include "interp/hash_index.h"

#include "base/block.h"

static size_t bytes_of(const HashIndex *index)
{
    return index->slots ? ((size_t)index->mask + 1) * sizeof(HashSlot) : 0;
}

static void place(HashIndex *index, HashSlot slot)
{
    uint32_t at = hash_index_home(index, slot.hash);
    while (index->slots[at].entry)
        at = (at + 1) & index->mask;
    index->slots[at] = slot;
}

G_GNUC_NO_INLINE static void grow(HashIndex *index)
{
    HashIndex larger = {.mask = index->slots ? index->mask * 2 + 1 : 7, .count = index->count};
    larger.shift = (uint32_t)__builtin_clz(larger.mask);
    larger.slots = block_new(((size_t)larger.mask + 1) * sizeof(HashSlot));
    for (size_t i = 0, size = bytes_of(index) / sizeof(HashSlot); i < size; i++)
        if (index->slots[i].entry)
            place(&larger, index->slots[i]);
    hash_index_finish(index);
    *index = larger;
}

// An index that fits in the cache is kept sparser, as a collision then costs more than the search.
static uint32_t room_of(const HashIndex *index)
{
    return index->mask < 256 || index->mask > 4096 ? index->mask / 3 * 2 : index->mask / 8;
}

void hash_index_add(HashIndex *index, uint32_t hash, EntryId entry)
{
    if (index->count++ >= room_of(index))
        grow(index);
    place(index, (HashSlot){hash, entry});
}

// Later slots move back into the gap, so that there are no tombstones to slow a table with many deletes.
void hash_index_remove(HashIndex *index, uint32_t hash, EntryId entry)
{
    const uint32_t mask = index->mask;
    uint32_t gap = hash_index_home(index, hash);
    while (index->slots[gap].entry != entry)
        gap = (gap + 1) & mask;
    for (uint32_t at = (gap + 1) & mask; index->slots[at].entry; at = (at + 1) & mask) {
        if (((at - hash_index_home(index, index->slots[at].hash)) & mask) >= ((at - gap) & mask)) {
            index->slots[gap] = index->slots[at];
            gap = at;
        }
    }
    index->slots[gap] = (HashSlot){0};
    index->count--;
}

void hash_index_finish(HashIndex *index)
{
    block_free(index->slots, bytes_of(index));
    *index = (HashIndex){0};
}
