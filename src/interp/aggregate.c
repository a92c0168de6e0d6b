#include "interp/aggregate.h"

struct Accumulator {
    const Aggregate *aggregate;
    int64_t count;
};

Accumulator *accumulator_new(const Aggregate *aggregate)
{
    const BuiltinId id = aggregate->expr->builtin->id;
    const bool is_count = id == FN_COUNT_ROWS || (id == FN_COUNT && !aggregate->expr->is_distinct);
    return is_count ? g_memdup2(&(Accumulator){aggregate}, sizeof(Accumulator)) : NULL;
}

void accumulator_free(Accumulator *accumulator)
{
    g_free(accumulator);
}

void accumulator_add(Accumulator *accumulator, const Value *arguments)
{
    accumulator->count += !accumulator->aggregate->count || !value_is_null(arguments[0]);
}

void accumulator_remove(Accumulator *accumulator, const Value *arguments)
{
    accumulator->count -= !accumulator->aggregate->count || !value_is_null(arguments[0]);
}

Value accumulator_result(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    return value_of(TYPE_INTEGER, accumulator->count);
}

Value aggregate_fold(const Aggregate *aggregate, const Member *head, Machine *machine)
{
    Accumulator *accumulator = accumulator_new(aggregate);
    if (!accumulator)
        return machine_abort(machine, aggregate->expr->pos, "this can't be run here");
    for (const Member *member = head->next; member != head; member = member->next)
        accumulator_add(accumulator, member->values + aggregate->offset);
    const Value result = machine_hold(machine, accumulator_result(accumulator, machine));
    accumulator_free(accumulator);
    return result;
}

bool aggregate_may_fail(const Aggregate *aggregate)
{
    return aggregate->expr->builtin->id != FN_COUNT_ROWS && aggregate->expr->builtin->id != FN_COUNT;
}
