// Exact arithmetic for money and decimals. Whatever loses digits cuts them off, towards zero.
#ifndef INTERP_EXACT_H
#define INTERP_EXACT_H

#include "interp/value.h"

// For 0 to 38.
Int128 power_of_ten(unsigned exponent);

// Of a boolean, a whole number, money, a decimal or a count of time.
static inline Exact exact_of(Value value)
{
    return value.kind == TYPE_DECIMAL ? value.decimal->exact : (Exact){value.integer, value.scale};
}

// The same number with no trailing zeros in its fraction.
Exact exact_shortest(Exact exact);

double exact_to_float(Exact exact);
int exact_compare(Exact a, Exact b);

// Each gives a result of the given scale, or false if that passes 128 bits. A divisor must not be zero.
bool exact_rescale(Exact exact, unsigned scale, Exact *result);
bool exact_from_float(double real, unsigned scale, Exact *result);
bool exact_calculate(Operator op, Exact a, Exact b, unsigned scale, Exact *result); // + - * / %

#endif
