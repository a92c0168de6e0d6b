// min() and max(), on a heap. A value that is taken out waits in a second heap until it comes to the top.
//
// Only the best matters, so values are just appended. They are sifted together when the best is taken out,
// which spares each of them a walk through memory that is not in the cache.
#include "interp/accumulator.h"

typedef struct Heap {
    List values;
    uint32_t sifted; // so many of them are in a heap's order
} Heap;

typedef struct Extreme {
    Accumulator base;
    Heap added, removed;
    Value best; // borrowed from `added`, and better than all in `removed`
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

static void sift(Extreme *extreme, Heap *heap)
{
    for (Value *items = heap->values.items; heap->sifted < heap->values.count; heap->sifted++) {
        const Value value = items[heap->sifted];
        uint32_t at = heap->sifted;
        for (; at && compare(&value, &items[(at - 1) / 2], extreme) < 0; at = (at - 1) / 2)
            items[at] = items[(at - 1) / 2];
        items[at] = value;
    }
}

// All must be sifted.
static void pop(Extreme *extreme, Heap *heap)
{
    Value *items = heap->values.items;
    value_release(items[0]);
    const uint32_t count = heap->sifted = --heap->values.count;
    const Value last = items[count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare(&items[child + 1], &items[child], extreme) < 0;
        if (compare(&last, &items[child], extreme) <= 0)
            break;
        items[at] = items[child];
    }
    items[at] = last;
}

static void find_best(Extreme *extreme)
{
    const List *added = &extreme->added.values, *removed = &extreme->removed.values;
    sift(extreme, &extreme->added);
    sift(extreme, &extreme->removed);
    while (removed->count && compare(added->items, removed->items, extreme) == 0) {
        pop(extreme, &extreme->added);
        pop(extreme, &extreme->removed);
    }
    extreme->best = added->count ? added->items[0] : NULL_VALUE;
}

// Cancels all that waits, so that memory follows the live rows. A sorted list is a heap.
static void compact(Extreme *extreme)
{
    List *added = &extreme->added.values, *removed = &extreme->removed.values;
    g_qsort_with_data(added->items, (int)added->count, sizeof(Value), compare, extreme);
    sift(extreme, &extreme->removed);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < added->count; i++) {
        if (removed->count && compare(&added->items[i], &removed->items[0], extreme) == 0) {
            pop(extreme, &extreme->removed);
            value_release(added->items[i]);
        } else {
            added->items[kept++] = added->items[i];
        }
    }
    added->count = extreme->added.sifted = kept;
    find_best(extreme);
}

static void change(Accumulator *accumulator, const Value *arguments, int sign)
{
    Extreme *extreme = (Extreme *)accumulator;
    if (value_is_null(arguments[0]))
        return;
    const bool is_best = value_is_null(extreme->best) || compare(arguments, &extreme->best, extreme) <= 0;
    list_append(sign > 0 ? &extreme->added.values : &extreme->removed.values, arguments[0]);
    if (is_best && sign > 0)
        extreme->best = arguments[0];
    else if (is_best)
        find_best(extreme);
    if (extreme->removed.values.count > extreme->added.values.count / 2 + 4)
        compact(extreme);
}

static Value result(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    return ((const Extreme *)accumulator)->best;
}

static void keep_first(Heap *heap, uint32_t count)
{
    heap->sifted = MIN(heap->values.count, count);
    list_resize(&heap->values, heap->sifted);
}

static void commit(Accumulator *accumulator)
{
    Extreme *extreme = (Extreme *)accumulator;
    find_best(extreme);
    keep_first(&extreme->added, 1);
    keep_first(&extreme->removed, 0);
}

static void finish(Accumulator *accumulator)
{
    Extreme *extreme = (Extreme *)accumulator;
    keep_first(&extreme->added, 0);
    keep_first(&extreme->removed, 0);
    g_free(extreme->added.values.items);
    g_free(extreme->removed.values.items);
}

const AccumulatorKind extreme_accumulator = {sizeof(Extreme), change, result, finish, commit};
