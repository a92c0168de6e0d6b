#include "sema/store_loops.h"

// Log stores, a bit each. Sets are never changed, so that a chain of elements can share them.
typedef ARRAY(uint64_t) StoreSet;

// Which log stores an element's data has been in.
typedef struct Trail {
    StoreSet upstream;
    StoreSet left_for_log, left_for_memory; // of those, the ones that it has since left for another
} Trail;

static uint64_t word_of(StoreSet set, uint32_t index)
{
    return index < set.count ? set.items[index] : 0;
}

// a | (b & ~without)
static StoreSet unite(Arena *arena, StoreSet a, StoreSet b, StoreSet without)
{
    uint32_t same = 0;
    while (same < b.count && !(b.items[same] & ~word_of(without, same) & ~word_of(a, same)))
        same++;
    if (same == b.count)
        return a;
    if (!a.count && !without.count)
        return b;
    StoreSet both = {.count = MAX(a.count, b.count)};
    both.items = NEW_MANY(arena, uint64_t, both.count);
    for (uint32_t i = 0; i < both.count; i++)
        both.items[i] = word_of(a, i) | (word_of(b, i) & ~word_of(without, i));
    return both;
}

static bool meet(StoreSet a, StoreSet b)
{
    for (uint32_t i = 0; i < MIN(a.count, b.count); i++)
        if (a.items[i] & b.items[i])
            return true;
    return false;
}

// Empty unless the store is a log store that data could come back to.
static StoreSet own_store(StoreTrails *trails, const Element *element)
{
    if (!element_has_log_store(element) || element->store->user_count < 2)
        return (StoreSet){0};
    StoreSet *set = name_map_get(&trails->numbers, element->store->base.name);
    if (!set) {
        const uint32_t number = trails->numbers.count;
        set = CLONE(trails->arena, StoreSet,
                    &((StoreSet){NEW_MANY(trails->arena, uint64_t, number / 64 + 1), number / 64 + 1, 0}));
        ARRAY_LAST(*set) = (uint64_t)1 << (number % 64);
        name_map_set(trails->arena, &trails->numbers, element->store->base.name, set);
    }
    return *set;
}

static Trail trail_of_inputs(const StoreTrails *trails, const Element *element)
{
    const StoreSet none = {0};
    Trail all = {0};
    const Sources *sources;
    for (uint32_t list = 0; trails->by_element.count && (sources = element_sources(element, list)); list++) {
        FOR_EACH (source, *sources) {
            const Trail *trail = name_map_get(&trails->by_element, source->name);
            if (!trail)
                continue;
            all.upstream = unite(trails->arena, all.upstream, trail->upstream, none);
            all.left_for_log = unite(trails->arena, all.left_for_log, trail->left_for_log, none);
            all.left_for_memory = unite(trails->arena, all.left_for_memory, trail->left_for_memory, none);
        }
    }
    return all;
}

StoreLoop store_trails_test(StoreTrails *trails, const Element *element)
{
    const StoreSet own = own_store(trails, element);
    const Trail trail = own.count ? trail_of_inputs(trails, element) : (Trail){0};
    return meet(own, trail.left_for_log)      ? STORE_LOOP_THROUGH_LOG
           : meet(own, trail.left_for_memory) ? STORE_LOOP_THROUGH_MEMORY
                                              : STORE_LOOP_NONE;
}

void store_trails_add(StoreTrails *trails, const Element *element)
{
    const StoreSet own = own_store(trails, element), none = {0};
    Trail trail = trail_of_inputs(trails, element);
    if (element_has_log_store(element)) {
        trail.left_for_log = unite(trails->arena, trail.left_for_log, trail.upstream, own);
        trail.left_for_memory = unite(trails->arena, none, trail.left_for_memory, own); // it is told once
    } else {
        trail.left_for_memory = trail.upstream;
    }
    trail.upstream = unite(trails->arena, trail.upstream, own, none);
    if (trail.upstream.count)
        name_map_set(trails->arena, &trails->by_element, element->base.name,
                     CLONE(trails->arena, Trail, &trail));
}
