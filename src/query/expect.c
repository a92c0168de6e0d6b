// Comparing a result with what a person has written.
#include "query/query.h"

#include "interp/civil.h"
#include "interp/dict.h"
#include "interp/value_text.h"

#include <math.h>

static Value row_as_value(Machine *machine, const Rows *rows, uint32_t index)
{
    const Value *fields = rows_at(rows, index)->record->fields;
    if (rows->schema->columns.count == 1)
        return machine_hold(machine, fields[0]);
    const Value list = machine_adopt(machine, list_new(TYPE_LIST));
    for (uint32_t i = 0; i < rows->schema->columns.count; i++)
        list_append(list.list, fields[i]);
    return list;
}

Value result_as_value(Machine *machine, const Rows *result)
{
    if (result->items->len == 1 && result->schema->columns.count == 1)
        return row_as_value(machine, result, 0);
    const Value list = machine_adopt(machine, list_new(TYPE_LIST));
    for (uint32_t i = 0; i < result->items->len; i++)
        list_append(list.list, row_as_value(machine, result, i));
    return list;
}

static bool has_like_entry(const Dict *dict, const DictEntry *wanted, double tolerance)
{
    const Value *value = dict_find(dict, wanted->key);
    if (value)
        return values_are_alike(*value, wanted->value, tolerance);
    FOR_DICT (entry, dict)
        if (values_are_alike(entry->key, wanted->key, 0) &&
            values_are_alike(entry->value, wanted->value, tolerance))
            return true;
    return false;
}

static bool maps_are_alike(const Dict *a, const Dict *b, double tolerance)
{
    if (a->count != b->count)
        return false;
    FOR_DICT (entry, a)
        if (!has_like_entry(b, entry, tolerance))
            return false;
    return true;
}

static bool lists_are_alike(const List *a, const List *b, double tolerance)
{
    for (uint32_t i = 0; i < MIN(a->count, b->count); i++)
        if (!values_are_alike(a->items[i], b->items[i], tolerance))
            return false;
    return a->count == b->count;
}

static bool is_count(Value value)
{
    return (value.kind >= TYPE_BOOLEAN && value.kind <= TYPE_DECIMAL) || value.kind == TYPE_INTERVAL;
}

static bool floats_are_alike(double a, double b, double tolerance)
{
    if (isfinite(a) && isfinite(b))
        return fabs(a - b) <= tolerance * fmax(1, fmax(fabs(a), fabs(b)));
    return a == b || (isnan(a) && isnan(b));
}

static bool spells(const String *text, Value value)
{
    Value spelt;
    const bool is_same =
        !value_parse(text->text, text->length, type_basic(value.kind), &spelt) && value_same(spelt, value);
    value_release(spelt);
    return is_same;
}

bool values_are_alike(Value a, Value b, double tolerance)
{
    if (a.kind == b.kind && (a.kind == TYPE_MAP || a.kind == TYPE_LIST))
        return a.kind == TYPE_MAP ? maps_are_alike(a.dict, b.dict, tolerance)
                                  : lists_are_alike(a.list, b.list, tolerance);
    if (a.kind > b.kind)
        return values_are_alike(b, a, tolerance);
    if (is_count(a) && is_count(b))
        return exact_compare(exact_of(a), exact_of(b)) == 0;
    if (is_count(a) && b.kind == TYPE_FLOAT)
        return floats_are_alike(exact_to_float(exact_of(a)), b.real, tolerance);
    if (a.kind == TYPE_FLOAT && b.kind == TYPE_FLOAT)
        return floats_are_alike(a.real, b.real, tolerance);
    if (kind_is_instant(a.kind) && kind_is_instant(b.kind))
        return microseconds_of(a) == microseconds_of(b);
    if (b.kind == TYPE_STRING && (kind_is_instant(a.kind) || a.kind == TYPE_TIME))
        return spells(b.string, a);
    return a.kind == TYPE_STRING && b.kind == TYPE_BINARY ? spells(a.string, b) : value_same_key(a, b);
}

bool query_check_expectation(Sandbox *sandbox, const Query *query, const Rows *result)
{
    Value expected;
    if (!query->expected)
        return true;
    if (!sandbox_evaluate(sandbox, NULL, query->expected, &expected))
        return false;
    if (values_are_alike(result_as_value(&sandbox->machine, result), expected, 0))
        return true;
    report(sandbox->context, DIAG_UNEXPECTED, expr_start(query->expected), "the query's result is not this");
    return false;
}
