#include "validate/compare.h"

#include "query/query.h"

bool values_agree(Value a, Value b, double tolerance)
{
    return a.kind == b.kind && (value_same(a, b) || values_are_alike(a, b, tolerance));
}

bool rows_agree(const Record *a, const Record *b, uint32_t width, double tolerance)
{
    // Nearly always they are the very same, and so are the strings that came with the event.
    if (a && b && memcmp((const char *)a->fields, (const char *)b->fields, width * sizeof(Value)) == 0)
        return true;
    for (uint32_t i = 0; a && b && i < width; i++)
        if (!values_agree(a->fields[i], b->fields[i], tolerance))
            return false;
    return !a == !b;
}
