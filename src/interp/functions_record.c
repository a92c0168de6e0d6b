// Functions of records.
#include "interp/functions.h"

static Value copy(const Call *call)
{
    const Record *record = call->arguments[0].record;
    return machine_adopt(call->machine, value_of_record(record_copy(record->pool, record)));
}

// A record that no element has stored or sent has no stamps.
static Value read_stamp(const Call *call)
{
    const Stamp stamp = record_stamp(call->arguments[0].record);
    if (!stamp.id)
        return NULL_VALUE;
    return call_is(call, FN_GETROWID) ? call_result(call, stamp.id)
                                      : call_convert(call, value_of(TYPE_BIGDATETIME, stamp.time));
}

// Null where there is no such column, or it has another type.
static Value column_at(const Call *call, int64_t index)
{
    const Record *record = call->arguments[0].record;
    return index >= 0 && index < record->pool->width && record->fields[index].kind == call->expr->type->kind
               ? machine_hold(call->machine, call_convert(call, record->fields[index]))
               : NULL_VALUE;
}

static Value by_index(const Call *call)
{
    return column_at(call, call->arguments[1].integer);
}

static Value by_name(const Call *call)
{
    const Columns *columns = &call->arguments[0].record->pool->schema->columns;
    for (uint32_t i = 0; i < columns->count; i++)
        if (strcmp(columns->items[i].name->text, call->arguments[1].string->text) == 0)
            return column_at(call, i);
    return NULL_VALUE;
}

const FunctionRow record_functions[] = {
    {FN_COPY_RECORD, copy},
    {FN_GETROWID, read_stamp},
    {FN_GETROWTIME, read_stamp},
    {FN_GETBIGROWTIME, read_stamp},
    {FN_INTEGER_BY_INDEX, by_index},
    {FN_INTEGER_BY_NAME, by_name},
    {FN_LONG_BY_INDEX, by_index},
    {FN_LONG_BY_NAME, by_name},
    {FN_FLOAT_BY_INDEX, by_index},
    {FN_FLOAT_BY_NAME, by_name},
    {FN_STRING_BY_INDEX, by_index},
    {FN_STRING_BY_NAME, by_name},
    {FN_BOOLEAN_BY_INDEX, by_index},
    {FN_BOOLEAN_BY_NAME, by_name},
    {FN_BINARY_BY_INDEX, by_index},
    {FN_BINARY_BY_NAME, by_name},
    {FN_DATE_BY_INDEX, by_index},
    {FN_DATE_BY_NAME, by_name},
    {FN_TIMESTAMP_BY_INDEX, by_index},
    {FN_TIMESTAMP_BY_NAME, by_name},
    {FN_BIGDATETIME_BY_INDEX, by_index},
    {FN_BIGDATETIME_BY_NAME, by_name},
    {FN_INTERVAL_BY_INDEX, by_index},
    {FN_INTERVAL_BY_NAME, by_name},
    {FN_MONEY_BY_INDEX, by_index},
    {FN_MONEY_BY_NAME, by_name},
    {0},
};
