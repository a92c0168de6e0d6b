#include "base/array.h"

G_GNUC_NO_INLINE void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity,
                                  size_t size)
{
    *capacity = count ? count * 2 : 1;
    void *larger = arena_alloc(arena, *capacity * size);
    return count ? memcpy(larger, items, count * size) : larger;
}
