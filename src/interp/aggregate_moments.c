// Variances, regressions and vwap(), from exact sums of the values and of their products. The subtraction
// that ruins the textbook formula is exact too.
#include "interp/accumulator.h"

#include "interp/float_sum.h"

#include <math.h>

// The first argument is y and the second x, as in SQL.
typedef enum Moment { Y, X, YY, XY, XX, MOMENT_COUNT } Moment;

typedef struct Moments {
    Accumulator base;
    int64_t count;
    FloatSum sums[MOMENT_COUNT];
} Moments;

static void change(Accumulator *accumulator, const Value *arguments, int sign)
{
    Moments *moments = (Moments *)accumulator;
    const Value y = arguments[0], x = arguments[accumulator->call->count - 1];
    if (value_is_null(y) || value_is_null(x))
        return;
    moments->count += sign;
    float_sum_add(&moments->sums[X], x.real, sign);
    float_sum_add_product(&moments->sums[XY], x.real, y.real, sign);
    if (accumulator->call->count == 1 || accumulator->call->builtin->id == FN_VWAP)
        return;
    float_sum_add(&moments->sums[Y], y.real, sign);
    float_sum_add_product(&moments->sums[XX], x.real, x.real, sign);
    float_sum_add_product(&moments->sums[YY], y.real, y.real, sign);
}

// Floats that add up to a sum exactly. Each takes at least 52 of its 2098 bits.
typedef struct Terms {
    double items[48];
    uint32_t count;
} Terms;

static Terms terms_of(const FloatSum *sum)
{
    Terms terms = {0};
    FloatSum rest = float_sum_copy(sum);
    for (double term; (term = float_sum_value(&rest)) != 0;) {
        terms.items[terms.count++] = term;
        if (!isfinite(term))
            break;
        float_sum_add(&rest, term, -1);
    }
    float_sum_finish(&rest);
    return terms;
}

// The sum of the products of a's and b's distances from their means.
static double centred(const Moments *moments, Moment product, Moment a, Moment b)
{
    const Terms products = terms_of(&moments->sums[product]), first = terms_of(&moments->sums[a]),
                second = terms_of(&moments->sums[b]);
    FloatSum sum = {0};
    for (uint32_t i = 0; i < products.count; i++)
        float_sum_add_product(&sum, products.items[i], (double)moments->count, 1);
    for (uint32_t i = 0; i < first.count; i++)
        for (uint32_t j = 0; j < second.count; j++)
            float_sum_add_product(&sum, -first.items[i], second.items[j], 1);
    const double value = float_sum_value(&sum) / (double)moments->count;
    float_sum_finish(&sum);
    return a == b && value < 0 ? 0 : value; // squares that underflow
}

static Value ratio(double dividend, double divisor)
{
    return divisor == 0 ? NULL_VALUE : value_of_float(dividend / divisor);
}

static double mean(const Moments *moments, Moment moment)
{
    return float_sum_value(&moments->sums[moment]) / (double)moments->count;
}

static Value spread(const Moments *moments, BuiltinId id)
{
    const bool is_sample = id == FN_STDDEV_SAMP || id == FN_VAR_SAMP;
    const Value variance = ratio(centred(moments, XY, X, X), (double)(moments->count - is_sample));
    return value_is_null(variance) || id == FN_VAR_SAMP || id == FN_VAR_POP
               ? variance
               : value_of_float(sqrt(variance.real));
}

static Value regression(const Moments *moments, BuiltinId id)
{
    const double xx = centred(moments, XX, X, X), xy = centred(moments, XY, X, Y),
                 yy = centred(moments, YY, Y, Y);
    switch (id) {
    case FN_REGR_AVGX: return value_of_float(mean(moments, X));
    case FN_REGR_AVGY: return value_of_float(mean(moments, Y));
    case FN_REGR_SXX: return value_of_float(xx);
    case FN_REGR_SXY: return value_of_float(xy);
    case FN_REGR_SYY: return value_of_float(yy);
    case FN_COVAR_POP: return ratio(xy, (double)moments->count);
    case FN_COVAR_SAMP: return ratio(xy, (double)(moments->count - 1));
    case FN_CORR: return ratio(xy, (double)sqrtl((long double)xx * yy));
    case FN_REGR_SLOPE: return ratio(xy, xx);
    case FN_REGR_R2: return xx == 0 ? NULL_VALUE : value_of_float(yy == 0 ? 1 : xy / xx * (xy / yy));
    default: return xx == 0 ? NULL_VALUE : value_of_float(mean(moments, Y) - xy / xx * mean(moments, X));
    }
}

static Value result(const Accumulator *accumulator, Machine *machine G_GNUC_UNUSED)
{
    const Moments *moments = (const Moments *)accumulator;
    const BuiltinId id = accumulator->call->builtin->id;
    if (!moments->count)
        return NULL_VALUE;
    if (id == FN_VWAP)
        return ratio(float_sum_value(&moments->sums[XY]), float_sum_value(&moments->sums[X]));
    return accumulator->call->count == 1 ? spread(moments, id) : regression(moments, id);
}

static void finish(Accumulator *accumulator)
{
    for (Moment moment = 0; moment < MOMENT_COUNT; moment++)
        float_sum_finish(&((Moments *)accumulator)->sums[moment]);
}

const AccumulatorKind moments_accumulator = {sizeof(Moments), change, result, finish};
