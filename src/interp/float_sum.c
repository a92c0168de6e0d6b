// Every finite float is a whole number of 2 ^ -1074, so sums are kept in fixed point.
#include "interp/float_sum.h"

#include <math.h>

__extension__ typedef unsigned __int128 Bits128;

enum {
    FRACTION_BITS = 52,
    LOWEST_EXPONENT = -1074,
    MOST_SHIFT = 127 - (FRACTION_BITS + 1),
    WORDS = 35, // 2098 bits for a float, and room for carries
};

typedef struct FloatOverflow {
    int64_t not_numbers, infinities[2];
    uint64_t words[WORDS]; // in two's complement, lowest first
} FloatOverflow;

static FloatOverflow *overflow_of(FloatSum *sum)
{
    if (!sum->overflow)
        sum->overflow = g_new0(FloatOverflow, 1);
    return sum->overflow;
}

static void add_to_words(uint64_t *words, Int128 units, uint32_t place)
{
    const uint32_t first = place / 64, shift = place % 64;
    const Bits128 low = (Bits128)units << shift;
    const uint64_t parts[] = {(uint64_t)low, (uint64_t)(low >> 64), (uint64_t)(units >> 64 >> (64 - shift))},
                   extension = units < 0 ? UINT64_MAX : 0;
    Bits128 carry = 0;
    // Above the parts, a carry and the sign's extension either cancel or have more to do.
    for (uint32_t i = 0; first + i < WORDS && (i < 3 || (uint64_t)carry + extension != 0); i++) {
        carry += (Bits128)words[first + i] + (i < 3 ? parts[i] : extension);
        words[first + i] = (uint64_t)carry;
        carry >>= 64;
    }
}

// False if the term and the units so far don't fit in 128 bits together.
static bool add_to_units(FloatSum *sum, int64_t term, uint32_t place)
{
    if (!sum->units) {
        sum->place = place;
    } else if (place < sum->place) {
        const uint32_t shift = sum->place - place;
        if (shift > MOST_SHIFT || (Int128)((Bits128)sum->units << shift) >> shift != sum->units)
            return false;
        sum->units = (Int128)((Bits128)sum->units << shift);
        sum->place = place;
    }
    Int128 units;
    if (place - sum->place > MOST_SHIFT ||
        __builtin_add_overflow(sum->units, (Int128)((Bits128)term << (place - sum->place)), &units))
        return false;
    sum->units = units;
    return true;
}

void float_sum_add(FloatSum *sum, double term, int sign)
{
    if (G_UNLIKELY(!isfinite(term))) {
        FloatOverflow *overflow = overflow_of(sum);
        *(isnan(term) ? &overflow->not_numbers : &overflow->infinities[term < 0]) += sign;
        return;
    }
    const uint64_t bits = (uint64_t)value_of_float(fabs(term)).integer, one = (uint64_t)1 << FRACTION_BITS;
    const uint32_t exponent = (uint32_t)(bits >> FRACTION_BITS), place = exponent ? exponent - 1 : 0;
    const int64_t units = (int64_t)((bits & (one - 1)) | (exponent ? one : 0)) * (term < 0 ? -sign : sign);
    if (units && G_UNLIKELY(!add_to_units(sum, units, place)))
        add_to_words(overflow_of(sum)->words, units, place);
}

void float_sum_add_product(FloatSum *sum, double a, double b, int sign)
{
    const double product = a * b;
    float_sum_add(sum, product, sign);
    if (isfinite(product))
        float_sum_add(sum, fma(a, b, -product), sign);
}

// The conversion rounds to nearest. Scaling is then exact, since a result too small to be normal has few
// bits.
static double scaled(double units, uint32_t place)
{
    if (place < FRACTION_BITS)
        return ldexp(units, (int)place + LOWEST_EXPONENT);
    return units * (Value){.integer = (int64_t)(place - FRACTION_BITS + 1) << FRACTION_BITS}.real;
}

// Of the two highest words in use. The lowest bit stands for all that lies below, which can only break a tie.
static double value_of_words(uint64_t *words)
{
    const bool is_negative = (int64_t)words[WORDS - 1] < 0;
    for (uint32_t i = 0; is_negative && i < WORDS; i++)
        words[i] = ~words[i];
    add_to_words(words, is_negative, 0);
    uint32_t top = WORDS - 1;
    while (top > 1 && !words[top])
        top--;
    Bits128 units = (Bits128)words[top] << 64 | words[top - 1];
    for (uint32_t i = 0; i < top - 1; i++)
        units |= words[i] != 0;
    return ldexp(is_negative ? -(double)units : (double)units, (int)(top - 1) * 64 + LOWEST_EXPONENT);
}

double float_sum_value(const FloatSum *sum)
{
    if (G_LIKELY(!sum->overflow))
        return scaled((double)sum->units, sum->place);
    FloatOverflow all = *sum->overflow;
    if (all.not_numbers || (all.infinities[0] && all.infinities[1]))
        return NAN;
    if (all.infinities[0] || all.infinities[1])
        return all.infinities[0] ? INFINITY : -INFINITY;
    add_to_words(all.words, sum->units, sum->place);
    return value_of_words(all.words);
}

FloatSum float_sum_copy(const FloatSum *sum)
{
    return (FloatSum){sum->units, g_memdup2(sum->overflow, sizeof *sum->overflow), sum->place};
}

void float_sum_finish(FloatSum *sum)
{
    g_free(sum->overflow);
}
