// Functions of vectors and dictionaries. A null container stays null.
#include "interp/functions.h"

#include "interp/dict.h"

// An `object` may hold something else.
static Value size(const Call *call)
{
    const Value container = call->arguments[0];
    if (container.kind == TYPE_VECTOR || container.kind == TYPE_LIST)
        return call_result(call, container.list->count);
    if (container.kind == TYPE_DICTIONARY || container.kind == TYPE_MAP)
        return call_result(call, container.dict->count);
    return CALL_FAIL(call, "%s() needs a container", call_name(call));
}

static Value is_empty(const Call *call)
{
    return call_result(call, size(call).integer == 0);
}

// Each new item takes a step.
static bool may_reach(const Call *call, const List *vector, int64_t count)
{
    if (count > LIMIT_VECTOR_ITEMS)
        machine_abort(call->machine, call->expr->pos, "this makes a vector of more than %d items",
                      LIMIT_VECTOR_ITEMS);
    return count <= LIMIT_VECTOR_ITEMS && call_spend(call, (size_t)MAX(count - vector->count, 0));
}

static Value push_back(const Call *call)
{
    const Value vector = call->arguments[0];
    if (value_is_null(vector) || !may_reach(call, vector.list, vector.list->count + 1))
        return NULL_VALUE;
    list_append(vector.list, call->arguments[1]);
    return vector;
}

static Value resize(const Call *call)
{
    const Value vector = call->arguments[0], count = call->arguments[1];
    if (value_is_null(vector) || value_is_null(count))
        return NULL_VALUE;
    if (count.integer < 0)
        return CALL_FAIL(call, "a vector can't have a negative size");
    if (!may_reach(call, vector.list, count.integer))
        return NULL_VALUE;
    list_resize(vector.list, (uint32_t)count.integer);
    return vector;
}

static Value remove_key(const Call *call)
{
    const Value dictionary = call->arguments[0];
    return value_is_null(dictionary) ? NULL_VALUE
                                     : call_result(call, dict_remove(dictionary.dict, call->arguments[1]));
}

static Value clear(const Call *call)
{
    const Value container = call->arguments[0];
    if (container.kind == TYPE_VECTOR)
        list_resize(container.list, 0);
    else if (container.kind == TYPE_DICTIONARY)
        dict_clear(container.dict);
    else
        return CALL_FAIL(call, "only a vector or a dictionary can be cleared");
    return container;
}

const FunctionRow container_functions[] = {
    {FN_SIZE, size},
    {FN_EMPTY, is_empty},
    {FN_PUSH_BACK, push_back},
    {FN_RESIZE, resize},
    {FN_REMOVE, remove_key},
    {FN_CLEAR, clear},
    {0},
};
