// Casts. They go by the kind of the value and not of the expression, since an `object` may hold any.
#include "interp/civil.h"
#include "interp/dict.h"
#include "interp/machine.h"

#include <math.h>

// An instant is cut towards the past, so that one before 1970 stays in its own second.
static Value convert_instant(Value value, TypeKind kind)
{
    return value_of(kind, (int64_t)divide_down(microseconds_of(value), microseconds_per_unit(kind)));
}

static Value convert_number(Machine *machine, Pos pos, Value value, const Type *type)
{
    const bool is_fractional = value.kind == TYPE_MONEY || value.kind == TYPE_DECIMAL;
    if (type->kind == TYPE_FLOAT)
        return value_of_float(is_fractional ? exact_to_float(exact_of(value)) : (double)value.integer);
    if (type->kind == TYPE_BOOLEAN)
        return value_of(TYPE_BOOLEAN,
                        value.kind == TYPE_FLOAT ? value.real != 0 : exact_of(value).units != 0);
    Exact exact = exact_of(value);
    if (value.kind == TYPE_FLOAT && !exact_from_float(value.real, type->scale, &exact))
        return machine_fail(machine, pos, "a float that is huge, infinite or not a number can't be cast");
    if (type->kind == TYPE_MONEY || type->kind == TYPE_DECIMAL)
        return machine_exact(machine, pos, type, exact);
    if (is_fractional)
        exact_rescale(exact, 0, &exact);
    return value_of(type->kind, (int64_t)exact.units);
}

static Value convert_map(Machine *machine, Pos pos, const Dict *from, const Type *type)
{
    const Value map = machine_adopt(machine, dict_new(TYPE_MAP));
    FOR_DICT (entry, from) {
        const Value key = value_convert(machine, pos, entry->key, type->key),
                    value = value_convert(machine, pos, entry->value, type->value);
        value_store(dict_place(map.dict, key), value);
    }
    return map;
}

static Value convert_list(Machine *machine, Pos pos, const List *from, const Type *type)
{
    const Value list = machine_adopt(machine, list_new(TYPE_LIST));
    for (uint32_t i = 0; i < from->count; i++)
        list_append(list.list, value_convert(machine, pos, from->items[i], type->value));
    return list;
}

Value value_convert_kind(Machine *machine, Pos pos, Value value, const Type *type)
{
    if (value_is_null(value) || type->kind == TYPE_OBJECT)
        return value;
    if (value.kind == type->kind && value.kind == TYPE_MAP)
        return convert_map(machine, pos, value.dict, type);
    if (value.kind == type->kind && value.kind == TYPE_LIST)
        return convert_list(machine, pos, value.list, type);
    if (value.kind > TYPE_TIME || type->kind > TYPE_TIME || type->kind <= TYPE_NULL)
        return machine_fail(machine, pos, "a value of type %s can't be used as %s",
                            type_kind_name(value.kind, DIALECT_CCL), type_kind_name(type->kind, DIALECT_CCL));
    return kind_is_instant(value.kind) && kind_is_instant(type->kind)
               ? convert_instant(value, type->kind)
               : convert_number(machine, pos, value, type);
}
