#include "interp/exact.h"

#include <float.h>
#include <math.h>

enum { MOST_DIGITS = 38 };

Int128 power_of_ten(unsigned exponent)
{
    Int128 power = 1;
    for (; exponent >= 4; exponent -= 4)
        power *= 10000;
    for (; exponent; exponent--)
        power *= 10;
    return power;
}

Exact exact_shortest(Exact exact)
{
    for (; exact.scale && exact.units % 10 == 0; exact.scale--)
        exact.units /= 10;
    return exact;
}

double exact_to_float(Exact exact)
{
    // Up to 2^53 both parts are exact doubles, so that one division rounds correctly.
    const bool is_small = exact.units == (int64_t)exact.units &&
                          llabs((int64_t)exact.units / 2) < (1LL << 52) && exact.scale <= 22;
    return is_small ? (double)(int64_t)exact.units / (double)power_of_ten(exact.scale)
                    : (double)((long double)exact.units / (long double)power_of_ten(exact.scale));
}

bool exact_rescale(Exact exact, unsigned scale, Exact *result)
{
    result->scale = scale;
    if (scale < exact.scale) {
        result->units =
            exact.scale - scale > MOST_DIGITS ? 0 : exact.units / power_of_ten(exact.scale - scale);
        return true;
    }
    return scale - exact.scale <= MOST_DIGITS &&
           !__builtin_mul_overflow(exact.units, power_of_ten(scale - exact.scale), &result->units);
}

int exact_compare(Exact a, Exact b)
{
    const unsigned scale = MAX(a.scale, b.scale);
    Exact x, y;
    // Only the one with the smaller scale can overflow, and then it is the one further from zero.
    if (!exact_rescale(a, scale, &x))
        return a.units > 0 ? 1 : -1;
    if (!exact_rescale(b, scale, &y))
        return b.units > 0 ? -1 : 1;
    return (x.units > y.units) - (x.units < y.units);
}

// 0.29 is a little less as a double. It means 29 hundredths all the same, so that last bit is not cut off.
bool exact_from_float(double real, unsigned scale, Exact *result)
{
    const long double scaled = (long double)real * (long double)power_of_ten(scale), nearest = rintl(scaled);
    if (!(fabsl(scaled) < 1e38L))
        return false;
    *result = (Exact){
        (Int128)(scale && fabsl(scaled - nearest) <= fabsl(scaled) * DBL_EPSILON ? nearest : scaled), scale};
    return true;
}

// A digit at a time, since the scaled dividend may not fit.
static bool divide(Exact a, Exact b, unsigned scale, Exact *result)
{
    Exact quotient = {a.units / b.units, 0};
    Int128 rest = a.units % b.units;
    for (unsigned digits = a.scale; digits < scale + b.scale; digits++) {
        if (__builtin_mul_overflow(rest, 10, &rest) ||
            __builtin_mul_overflow(quotient.units, 10, &quotient.units) ||
            __builtin_add_overflow(quotient.units, rest / b.units, &quotient.units))
            return false;
        rest %= b.units;
    }
    quotient.scale = MAX(a.scale, scale + b.scale) - b.scale;
    return exact_rescale(quotient, scale, result);
}

// The whole product may not fit where the result does, so each factor is split at the digits to be cut off.
static bool multiply(Exact a, Exact b, unsigned scale, Exact *result)
{
    Exact product = {0, a.scale + b.scale};
    if (!__builtin_mul_overflow(a.units, b.units, &product.units))
        return exact_rescale(product, scale, result);
    a = exact_shortest(a);
    b = exact_shortest(b);
    const unsigned cut = MIN(MAX(a.scale + b.scale, scale) - scale, MOST_DIGITS / 2);
    const Int128 unit = power_of_ten(cut), low = a.units % unit;
    product.scale = a.scale + b.scale - cut;
    return !__builtin_mul_overflow(a.units / unit, b.units, &product.units) &&
           !__builtin_add_overflow(product.units, low * (b.units / unit) + low * (b.units % unit) / unit,
                                   &product.units) &&
           exact_rescale(product, scale, result);
}

bool exact_calculate(Operator op, Exact a, Exact b, unsigned scale, Exact *result)
{
    if (op == OP_DIVIDE)
        return divide(a, b, scale, result);
    if (op == OP_MULTIPLY)
        return multiply(a, b, scale, result);
    const unsigned common = MAX(a.scale, b.scale);
    if (!exact_rescale(a, common, &a) || !exact_rescale(b, common, &b))
        return false;
    if (op == OP_REMAINDER)
        a.units %= b.units;
    else if (op == OP_ADD ? __builtin_add_overflow(a.units, b.units, &a.units)
                          : __builtin_sub_overflow(a.units, b.units, &a.units))
        return false;
    return exact_rescale(a, scale, result);
}
