// The list of the families of functions, and those that belong to none.
#include "interp/functions.h"

static Value is_null(const Call *call)
{
    return value_of(TYPE_INTEGER, value_is_null(call->arguments[0]));
}

static Value first_non_null(const Call *call)
{
    for (uint32_t i = 0; i < call->count; i++)
        if (!value_is_null(call->arguments[i]))
            return call->arguments[i];
    return NULL_VALUE;
}

static Value extreme(const Call *call)
{
    const int direction = call_is(call, FN_MAX_OF_TWO) || call_is(call, FN_MAXOF) ? 1 : -1;
    Value best = NULL_VALUE;
    for (const Value *value = call->arguments; value < call->arguments + call->count; value++)
        if (!value_is_null(*value) && (value_is_null(best) || value_compare(*value, best) == direction))
            best = *value;
    return best;
}

static Value compare(const Call *call)
{
    return call_result(call, value_compare(call->arguments[0], call->arguments[1]));
}

static Value get_opcode(const Call *call)
{
    return value_of(TYPE_INTEGER, call->arguments[0].record->opcode);
}

static Value rank(const Call *call)
{
    return value_of(TYPE_INTEGER, call->machine->rank);
}

static Value next_value(const Call *call)
{
    return value_of(TYPE_LONG, ++call->machine->actor->last_number);
}

static const char *sequence_obstacle(Machine *machine G_GNUC_UNUSED, const Expr *call)
{
    return call->count ? "what sequence() does with arguments is not known" : NULL;
}

const FunctionRow general_functions[] = {
    {FN_MAX_OF_TWO, extreme},      {FN_MIN_OF_TWO, extreme},
    {FN_MAXOF, extreme},           {FN_MINOF, extreme},
    {FN_COMPARE, compare},         {FN_SEQUENCE, next_value, sequence_obstacle},
    {FN_ISNULL, is_null},          {FN_FIRSTNONNULL, first_non_null},
    {FN_COALESCE, first_non_null}, {FN_IFNULL, first_non_null},
    {FN_GET_OPCODE, get_opcode},   {FN_RANK, rank},
    {FN_NEXTVAL, next_value},      {0},
};

static const FunctionRow *const families[] = {
    cache_functions,    iterator_functions, general_functions,   number_functions, bit_functions,
    string_functions,   regex_functions,    container_functions, record_functions, date_functions,
    calendar_functions, convert_functions,  xml_functions,       map_functions,
};

const FunctionRow *function_row(BuiltinId id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        for (const FunctionRow *row = families[i]; row->evaluator; row++)
            if (row->id == id)
                return row;
    return NULL;
}
