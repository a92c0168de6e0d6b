// The exact sum of some floats. It does not depend on their order, and a term that is taken out leaves no
// trace.
#ifndef INTERP_FLOAT_SUM_H
#define INTERP_FLOAT_SUM_H

#include "interp/value.h"

// A zeroed FloatSum is 0. Terms of like size fit in `units`; the rest of the sum is in `overflow`.
typedef struct FloatSum {
    Int128 units; // of 2 ^ (place - 1074)
    struct FloatOverflow *overflow;
    uint32_t place;
} FloatSum;

// `sign` is 1 to add a term, and -1 to take it back out.
void float_sum_add(FloatSum *sum, double term, int sign);

// Adds a * b with no rounding, unless that is beyond the range of a float.
void float_sum_add_product(FloatSum *sum, double a, double b, int sign);

// The nearest float.
double float_sum_value(const FloatSum *sum);

// A copy must be finished too.
FloatSum float_sum_copy(const FloatSum *sum);
void float_sum_finish(FloatSum *sum);

#endif
