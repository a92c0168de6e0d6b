// sum_map(). A key lives for as long as some row gives it a value that is not null.
#include "interp/accumulator.h"

#include "interp/dict.h"
#include "interp/total.h"

// The total of a key's values of one type. Only the values of an `object` can have several types.
typedef struct Part {
    Total total;
    Type type;
} Part;

typedef struct KeySum {
    Opaque base;
    int64_t count;
    Part *parts;
    uint32_t part_count;
} KeySum;

typedef struct SumMap {
    Accumulator base;
    Dict sums;                     // of KeySum
    int64_t not_maps, not_numbers; // these fail the result, since adding a row can't fail
} SumMap;

static void destroy_sum(Opaque *opaque)
{
    KeySum *sum = (KeySum *)opaque;
    for (uint32_t i = 0; i < sum->part_count; i++)
        float_sum_finish(&sum->parts[i].total.sum);
    g_free(sum->parts);
    g_free(sum);
}

static KeySum *sum_for(Dict *sums, Value key)
{
    Value *place = dict_place(sums, key);
    if (value_is_null(*place))
        *place = (Value){.opaque = g_memdup2(&(KeySum){{{1}, destroy_sum}}, sizeof(KeySum)),
                         .kind = TYPE_ITERATOR};
    return (KeySum *)place->opaque;
}

static Total *total_for(KeySum *sum, Value value)
{
    const Type type = {MAX(value.kind, TYPE_LONG), MAX_DECIMAL_PRECISION, (uint8_t)exact_of(value).scale};
    for (Part *part = sum->parts; part && part < sum->parts + sum->part_count; part++)
        if (part->type.kind == type.kind && part->type.scale == type.scale)
            return &part->total;
    sum->parts = g_renew(Part, sum->parts, ++sum->part_count);
    sum->parts[sum->part_count - 1] = (Part){.type = type};
    return &sum->parts[sum->part_count - 1].total;
}

static void change_entry(SumMap *state, const DictEntry *entry, int sign)
{
    if (entry->value.kind > TYPE_FLOAT) {
        state->not_numbers += sign;
        return;
    }
    KeySum *sum = sum_for(&state->sums, entry->key);
    total_add(total_for(sum, entry->value), entry->value, sign);
    sum->count += sign;
    if (!sum->count)
        dict_remove(&state->sums, entry->key);
}

static void change(Accumulator *accumulator, const Value *arguments, int sign)
{
    SumMap *state = (SumMap *)accumulator;
    if (arguments[0].kind != TYPE_MAP) {
        state->not_maps += value_is_null(arguments[0]) ? 0 : sign;
        return;
    }
    FOR_DICT (entry, arguments[0].dict)
        if (!value_is_null(entry->value))
            change_entry(state, entry, sign);
}

// The type that holds all the parts in use.
static Type widest_type(const KeySum *sum)
{
    Type type = {TYPE_LONG, MAX_DECIMAL_PRECISION};
    for (const Part *part = sum->parts; part < sum->parts + sum->part_count; part++) {
        if (part->total.count) {
            type.kind = MAX(type.kind, part->type.kind);
            type.scale = MAX(type.scale, part->type.scale);
        }
    }
    return type;
}

static void add_part(Total *all, const Part *part, const Type *type)
{
    Exact exact = {part->total.sum.units, part->type.scale};
    all->wraps |= part->total.wraps;
    if (type->kind == TYPE_FLOAT)
        float_sum_add(&all->sum, exact_to_float(exact), 1);
    else
        all->wraps |= !exact_rescale(exact, type->scale, &exact) ||
                      __builtin_add_overflow(all->sum.units, exact.units, &all->sum.units);
}

static Value value_of_sum(const KeySum *sum, Machine *machine, Pos pos)
{
    const Type type = widest_type(sum);
    const Part *end = sum->parts + sum->part_count;
    Total all = {.count = sum->count, .scale = type.scale};
    for (const Part *part = sum->parts; part < end; part++)
        if (part->total.count && part->type.kind == TYPE_FLOAT)
            all.sum = float_sum_copy(&part->total.sum);
    for (const Part *part = sum->parts; part < end; part++)
        if (part->total.count && part->type.kind != TYPE_FLOAT)
            add_part(&all, part, &type);
    if (type.kind <= TYPE_MONEY && all.sum.units != (int64_t)all.sum.units)
        machine->wrapped_sum = pos;
    const Value value = total_value(&all, 1, &type, machine, pos);
    float_sum_finish(&all.sum);
    return value;
}

static Value result(const Accumulator *accumulator, Machine *machine)
{
    const SumMap *state = (const SumMap *)accumulator;
    const Expr *call = accumulator->call;
    if (state->not_maps)
        return machine_fail(machine, call->pos, "the argument of sum_map() is not a map");
    if (state->not_numbers)
        return machine_fail(machine, call->pos,
                            "sum_map() adds numbers, and a map has a value that is not one");
    const Value map = machine_adopt(machine, dict_new(TYPE_MAP));
    const Type *declared = call->type->value;
    FOR_DICT (entry, &state->sums) {
        const Value sum = value_of_sum((const KeySum *)entry->value.opaque, machine, call->pos);
        value_store(dict_place(map.dict, entry->key),
                    declared ? value_convert(machine, call->pos, sum, declared) : sum);
    }
    return map;
}

static void finish(Accumulator *accumulator)
{
    dict_clear(&((SumMap *)accumulator)->sums);
}

const AccumulatorKind sum_map_accumulator = {sizeof(SumMap), change, result, finish};
