#include "validate/compare.h"

#include "interp/dict.h"

#include <math.h>

static bool maps_agree(const Dict *a, const Dict *b, double tolerance)
{
    FOR_DICT (entry, a) {
        const Value *other = dict_find(b, entry->key);
        if (!other || !values_agree(entry->value, *other, tolerance))
            return false;
    }
    return a->count == b->count;
}

static bool all_agree(const Value *a, const Value *b, uint32_t count, double tolerance)
{
    for (uint32_t i = 0; i < count; i++)
        if (!value_same(a[i], b[i]) && !values_agree(a[i], b[i], tolerance))
            return false;
    return true;
}

bool values_agree(Value a, Value b, double tolerance)
{
    if (a.kind != b.kind)
        return false;
    if (a.kind == TYPE_FLOAT && isfinite(a.real) && isfinite(b.real))
        return fabs(a.real - b.real) <= tolerance * fmax(1, fmax(fabs(a.real), fabs(b.real)));
    if (a.kind == TYPE_MAP)
        return maps_agree(a.dict, b.dict, tolerance);
    if (a.kind == TYPE_LIST)
        return a.list->count == b.list->count &&
               all_agree(a.list->items, b.list->items, a.list->count, tolerance);
    return value_same(a, b);
}

bool rows_agree(const Record *a, const Record *b, uint32_t width, double tolerance)
{
    return a && b ? all_agree(a->fields, b->fields, width, tolerance) : a == b;
}
