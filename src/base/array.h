// Typed arrays that grow in an arena. A zeroed array is empty.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/arena.h"

#include <string.h>

#define ARRAY(Item)                                                                                          \
    struct {                                                                                                 \
        __typeof__(Item) *items;                                                                             \
        uint32_t count, capacity;                                                                            \
    }

// The index that a search returns when it finds nothing.
#define NOT_FOUND UINT32_MAX

// Out of line, so that the many places that append stay short.
void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t size);

// Appends a value. It is computed first, so it may come from a call that appends to the same array.
#define ARRAY_PUSH(arena, array, ...)                                                                        \
    do {                                                                                                     \
        __typeof__(*(array).items) pushed_ = __VA_ARGS__;                                                    \
        if (G_UNLIKELY((array).count >= (array).capacity))                                                   \
            (array).items =                                                                                  \
                array_grow(arena, (array).items, (array).count, &(array).capacity, sizeof pushed_);          \
        (array).items[(array).count++] = pushed_;                                                            \
    } while (0)

// Gives an empty array room for so many items, which spares a long one its copies.
#define ARRAY_RESERVE(arena, array, room)                                                                    \
    ((array).items = arena_alloc(arena, ((array).capacity = (room)) * sizeof *(array).items))

// Moves an array's items to storage of their own, so that a copy of it can be changed alone.
#define ARRAY_UNSHARE(arena, array)                                                                          \
    ((array).items = arena_copy(arena, (array).items, (array).count * sizeof *(array).items),                \
     (array).capacity = (array).count)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_INDEX(array, item) ((uint32_t)((item) - (array).items))

// Runs the next statement with `item` pointing at each item in turn. The array must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH(item, array)                                                                                \
    for (__typeof__(*(array).items) *item = (array).items,                                                   \
                                    *item##_end_ = item ? item + (array).count : item;                       \
         item != item##_end_; item++)

// Keeps, in their order, the items for which the condition holds with `item` pointing at them.
#define ARRAY_KEEP_IF(item, array, ...)                                                                      \
    do {                                                                                                     \
        uint32_t kept_ = 0;                                                                                  \
        FOR_EACH (item, array)                                                                               \
            if (__VA_ARGS__)                                                                                 \
                (array).items[kept_++] = *item;                                                              \
        (array).count = kept_;                                                                               \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

typedef ARRAY(uint32_t) Indexes;

#endif
