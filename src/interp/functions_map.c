// combineByKey(): each key of any argument gets a list, with a slot for each argument.
#include "interp/functions.h"

#include "interp/dict.h"

static List *slots_for(Dict *combined, Value key, uint32_t count)
{
    Value *place = dict_place(combined, key);
    if (value_is_null(*place)) {
        *place = list_new(TYPE_LIST);
        list_resize(place->list, count);
    }
    return place->list;
}

static Value combine_by_key(const Call *call)
{
    Machine *machine = call->machine;
    const Value combined = machine_adopt(machine, dict_new(TYPE_MAP));
    for (uint32_t i = 0; i < call->count; i++) {
        const Value map = call->arguments[i];
        if (map.kind != TYPE_MAP)
            return machine_fail(machine, expr_start(call->expr->operands[i]),
                                "argument %u of combineByKey() is %s", i + 1,
                                value_is_null(map) ? "null" : "not a map");
        if (!machine_spend(machine, call->expr->pos,
                           map.dict->count * sizeof(Value) * call->count / LIMIT_BYTES_PER_STEP))
            return NULL_VALUE;
        FOR_DICT (entry, map.dict)
            value_store(&slots_for(combined.dict, entry->key, call->count)->items[i], entry->value);
    }
    return combined;
}

const FunctionRow map_functions[] = {{FN_COMBINE_BY_KEY, combine_by_key}, {0}};
