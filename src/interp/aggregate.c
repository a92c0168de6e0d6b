// Which running state each aggregate function has, and the simplest of them.
#include "interp/accumulator.h"

#include "interp/dict.h"

typedef struct Count {
    Accumulator base;
    int64_t count;
} Count;

static void change_count(Accumulator *accumulator, const Value *arguments, int sign)
{
    for (uint32_t i = 0; i < accumulator->call->count; i++)
        if (value_is_null(arguments[i]))
            return;
    ((Count *)accumulator)->count += sign;
}

static Value count(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    return value_of(TYPE_INTEGER, ((const Count *)accumulator)->count);
}

typedef struct Distinct {
    Accumulator base;
    Dict counts; // of each value
} Distinct;

static void change_distinct(Accumulator *accumulator, const Value *arguments, int sign)
{
    Dict *counts = &((Distinct *)accumulator)->counts;
    const Value value =
        arguments[0].kind == TYPE_FLOAT && arguments[0].real == 0 ? value_of_float(0) : arguments[0];
    if (value_is_null(value))
        return;
    Value *place = dict_place(counts, value);
    *place = value_of(TYPE_LONG, place->integer + sign);
    if (!place->integer)
        dict_remove(counts, value);
}

static Value count_distinct(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    return value_of(TYPE_INTEGER, ((const Distinct *)accumulator)->counts.count);
}

static void finish_distinct(Accumulator *accumulator)
{
    dict_clear(&((Distinct *)accumulator)->counts);
}

// valueInserted(). An update is a removal and then an addition.
typedef struct Latest {
    Accumulator base;
    Value value;
} Latest;

static void change_latest(Accumulator *accumulator, const Value *arguments, int sign)
{
    value_store(&((Latest *)accumulator)->value, sign > 0 ? arguments[0] : NULL_VALUE);
}

static Value latest(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    return ((const Latest *)accumulator)->value;
}

static void finish_latest(Accumulator *accumulator)
{
    value_release(((Latest *)accumulator)->value);
}

static const AccumulatorKind *kind_for(const Expr *call)
{
    static const AccumulatorKind counting = {sizeof(Count), change_count, count},
                                 distinct = {sizeof(Distinct), change_distinct, count_distinct,
                                             finish_distinct},
                                 inserted = {sizeof(Latest), change_latest, latest, finish_latest};
    switch (call->builtin->id) {
    case FN_COUNT: return call->is_distinct ? &distinct : &counting;
    case FN_COUNT_ROWS:
    case FN_REGR_COUNT: return &counting;
    case FN_SUM:
    case FN_AVG: return &sum_accumulator;
    case FN_MIN:
    case FN_MAX: return &extreme_accumulator;
    case FN_VALUEINSERTED: return &inserted;
    case FN_SUM_MAP: return &sum_map_accumulator;
    case FN_VWAP:
    case FN_STDDEV_SAMP:
    case FN_STDDEV_POP:
    case FN_VAR_SAMP:
    case FN_VAR_POP:
    case FN_CORR:
    case FN_COVAR_POP:
    case FN_COVAR_SAMP:
    case FN_REGR_AVGX:
    case FN_REGR_AVGY:
    case FN_REGR_INTERCEPT:
    case FN_REGR_R2:
    case FN_REGR_SLOPE:
    case FN_REGR_SXX:
    case FN_REGR_SXY:
    case FN_REGR_SYY: return &moments_accumulator;
    default: return NULL;
    }
}

Accumulator *accumulator_new(const Aggregate *aggregate)
{
    const AccumulatorKind *kind = kind_for(aggregate->expr);
    Accumulator *accumulator = kind ? g_malloc0(kind->size) : NULL;
    if (accumulator)
        *accumulator = (Accumulator){kind, aggregate->expr};
    return accumulator;
}

void accumulator_free(Accumulator *accumulator)
{
    if (accumulator->kind->finish)
        accumulator->kind->finish(accumulator);
    g_free(accumulator);
}

void accumulator_add(Accumulator *accumulator, const Value *arguments)
{
    accumulator->kind->change(accumulator, arguments, 1);
}

void accumulator_remove(Accumulator *accumulator, const Value *arguments)
{
    accumulator->kind->change(accumulator, arguments, -1);
}

void accumulator_commit(Accumulator *accumulator)
{
    if (accumulator->kind->commit)
        accumulator->kind->commit(accumulator);
}

Value accumulator_result(const Accumulator *accumulator, Machine *machine)
{
    return accumulator->kind->result(accumulator, machine);
}

Value aggregate_fold(const Aggregate *aggregate, const Member *head, Machine *machine)
{
    Accumulator *accumulator = accumulator_new(aggregate);
    if (!accumulator)
        return fold_members(aggregate, head, machine);
    for (const Member *member = head->next; member != head; member = member->next)
        accumulator_add(accumulator, member->values + aggregate->offset);
    const Value result = machine_hold(machine, accumulator_result(accumulator, machine));
    accumulator_free(accumulator);
    return result;
}

bool aggregate_may_fail(const Aggregate *aggregate)
{
    const AccumulatorKind *kind = kind_for(aggregate->expr);
    const Type *type = aggregate->expr->type;
    if (kind == &sum_map_accumulator)
        return type->kind != TYPE_MAP || type->value->kind == TYPE_DECIMAL ||
               type->value->kind == TYPE_OBJECT;
    return !kind || (kind == &sum_accumulator && type->kind == TYPE_DECIMAL);
}
