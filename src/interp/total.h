// The exact sum of some values of one type, which sum(), avg() and sum_map() share.
#ifndef INTERP_TOTAL_H
#define INTERP_TOTAL_H

#include "interp/float_sum.h"
#include "interp/machine.h"

// A zeroed Total is empty.
typedef struct Total {
    FloatSum sum; // for all but floats, only its `units` count, and are those of the values
    int64_t count;
    int32_t wraps; // how often `units` has passed its range, upwards less downwards
    uint32_t scale;
} Total;

// `sign` is 1 to add a value, and -1 to take it back out. A null is skipped.
static inline void total_add(Total *total, Value value, int sign)
{
    if (value_is_null(value))
        return;
    total->count += sign;
    if (value.kind == TYPE_FLOAT) {
        float_sum_add(&total->sum, value.real, sign);
        return;
    }
    const Exact exact = exact_of(value);
    total->scale = exact.scale;
    if (__builtin_add_overflow(total->sum.units, exact.units * sign, &total->sum.units))
        total->wraps += exact.units * sign > 0 ? 1 : -1;
}

// The sum over `divisor`, as a borrowed value of the type. Whole numbers and money wrap, and are cut towards
// zero; a decimal that is too large is a fault. Null if the total is empty.
Value total_value(const Total *total, int64_t divisor, const Type *type, Machine *machine, Pos pos);

#endif
