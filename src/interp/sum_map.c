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
    uint32_t part_count;
    Part parts[];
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
    g_free(sum);
}

// The sum in `place` may move, to make room for another part.
static Total *total_for(Value *place, Value value)
{
    const Type type = {MAX(value.kind, TYPE_LONG), MAX_DECIMAL_PRECISION, (uint8_t)exact_of(value).scale};
    KeySum *sum = (KeySum *)place->opaque;
    const uint32_t count = sum ? sum->part_count : 0;
    for (uint32_t i = 0; i < count; i++)
        if (sum->parts[i].type.kind == type.kind && sum->parts[i].type.scale == type.scale)
            return &sum->parts[i].total;
    sum = g_realloc(sum, sizeof *sum + (count + 1) * sizeof(Part));
    if (!count)
        *sum = (KeySum){{{1}, destroy_sum}};
    sum->parts[sum->part_count++] = (Part){.type = type};
    *place = (Value){.opaque = &sum->base, .kind = TYPE_ITERATOR};
    return &sum->parts[count].total;
}

static void change_entry(SumMap *state, const DictEntry *entry, int sign)
{
    if (entry->value.kind > TYPE_FLOAT) {
        state->not_numbers += sign;
        return;
    }
    Value *place = dict_place(&state->sums, entry->key);
    total_add(total_for(place, entry->value), entry->value, sign);
    KeySum *sum = (KeySum *)place->opaque;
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
