#include "interp/total.h"

#include "interp/accumulator.h"

Value total_value(const Total *total, int64_t divisor, const Type *type, Machine *machine, Pos pos)
{
    if (!total->count)
        return NULL_VALUE;
    if (type->kind == TYPE_FLOAT)
        return value_of_float(float_sum_value(&total->sum) / (double)divisor);
    if (total->wraps)
        return machine_fail(machine, pos, "the number is too large for its type");
    const Int128 units = divisor == 1 ? total->sum.units : total->sum.units / divisor;
    return type->kind == TYPE_MONEY || type->kind == TYPE_DECIMAL
               ? machine_exact(machine, pos, type, (Exact){units, total->scale})
               : value_of(type->kind, (int64_t)units);
}

// sum() and avg().
typedef struct Sum {
    Accumulator base;
    Total total;
} Sum;

static void change(Accumulator *accumulator, const Value *arguments, int sign)
{
    total_add(&((Sum *)accumulator)->total, arguments[0], sign);
}

static Value result(const Accumulator *accumulator, Machine *machine)
{
    const Total *total = &((const Sum *)accumulator)->total;
    const Expr *call = accumulator->call;
    if (call->builtin->id == FN_SUM)
        return total_value(total, 1, call->type, machine, call->pos);
    if (total->count && call->type->kind != call->operands[0]->type->kind) // the mean of whole numbers
        return value_of_float((double)total->sum.units / (double)total->count);
    return total_value(total, total->count, call->type, machine, call->pos);
}

static void finish(Accumulator *accumulator)
{
    float_sum_finish(&((Sum *)accumulator)->total.sum);
}

const AccumulatorKind sum_accumulator = {sizeof(Sum), change, result, finish};
