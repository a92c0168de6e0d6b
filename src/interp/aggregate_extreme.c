// min() and max(), on a heap. A value that is taken out waits in a second heap until it comes to the top.
#include "interp/accumulator.h"

typedef struct Extreme {
    Accumulator base;
    List added, removed;
} Extreme;

// Negative if `a` is the better. Floats that are equal go by their bits, so that -0.0 never removes 0.0.
static int compare(const void *left, const void *right, void *extreme)
{
    const Value *a = left, *b = right;
    int order = value_compare(*a, *b);
    if (!order && a->kind == TYPE_FLOAT)
        order = (a->integer > b->integer) - (a->integer < b->integer);
    return ((const Extreme *)extreme)->base.call->builtin->id == FN_MIN ? order : -order;
}

static void push(Extreme *extreme, List *heap, Value value)
{
    list_append(heap, value);
    uint32_t at = heap->count - 1;
    for (; at && compare(&value, &heap->items[(at - 1) / 2], extreme) < 0; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = value;
}

static void pop(Extreme *extreme, List *heap)
{
    Value *items = heap->items;
    value_release(items[0]);
    const Value last = items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && compare(&items[child + 1], &items[child], extreme) < 0;
        if (compare(&last, &items[child], extreme) <= 0)
            break;
        items[at] = items[child];
    }
    items[at] = last;
}

// Cancels all that waits, so that memory follows the live rows. A sorted list is a heap.
static void compact(Extreme *extreme)
{
    List *added = &extreme->added, *removed = &extreme->removed;
    g_qsort_with_data(added->items, (int)added->count, sizeof(Value), compare, extreme);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < added->count; i++) {
        if (removed->count && compare(&added->items[i], &removed->items[0], extreme) == 0) {
            pop(extreme, removed);
            value_release(added->items[i]);
        } else {
            added->items[kept++] = added->items[i];
        }
    }
    added->count = kept;
}

static void change(Accumulator *accumulator, const Value *arguments, int sign)
{
    Extreme *extreme = (Extreme *)accumulator;
    List *added = &extreme->added, *removed = &extreme->removed;
    if (value_is_null(arguments[0]))
        return;
    push(extreme, sign > 0 ? added : removed, arguments[0]);
    while (removed->count && compare(added->items, removed->items, extreme) == 0) {
        pop(extreme, added);
        pop(extreme, removed);
    }
    if (removed->count > added->count / 2 + 4)
        compact(extreme);
}

static Value result(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    const List *added = &((const Extreme *)accumulator)->added;
    return added->count ? added->items[0] : NULL_VALUE;
}

static void commit(Accumulator *accumulator)
{
    Extreme *extreme = (Extreme *)accumulator;
    list_resize(&extreme->added, MIN(extreme->added.count, 1));
    list_resize(&extreme->removed, 0);
}

static void finish(Accumulator *accumulator)
{
    Extreme *extreme = (Extreme *)accumulator;
    list_resize(&extreme->added, 0);
    list_resize(&extreme->removed, 0);
    g_free(extreme->added.items);
    g_free(extreme->removed.items);
}

const AccumulatorKind extreme_accumulator = {sizeof(Extreme), change, result, finish, commit};
