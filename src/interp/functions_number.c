// Functions of numbers. Outside its domain, a function of floats gives NaN or an infinity.
#include "interp/functions.h"

#include <math.h>

static double real_at(const Call *call, uint32_t index)
{
    return call->arguments[index].real;
}

static Value exact_result(const Call *call, Exact exact)
{
    const Type *type = call->expr->type;
    return type->kind == TYPE_MONEY || type->kind == TYPE_DECIMAL
               ? machine_exact(call->machine, call->expr->pos, type, exact)
               : call_result(call, (int64_t)exact.units);
}

static Value absolute(const Call *call)
{
    if (call->arguments[0].kind == TYPE_FLOAT)
        return value_of_float(fabs(real_at(call, 0)));
    const Exact exact = exact_of(call->arguments[0]);
    return exact_result(call, (Exact){exact.units < 0 ? -exact.units : exact.units, exact.scale});
}

static Value sign(const Call *call)
{
    const Value number = call->arguments[0];
    return call_result(call, number.kind == TYPE_FLOAT ? (number.real > 0) - (number.real < 0)
                                                       : exact_compare(exact_of(number), (Exact){0}));
}

static Value ceiling_or_floor(const Call *call)
{
    const bool is_up = call_is(call, FN_CEIL);
    if (call->arguments[0].kind == TYPE_FLOAT)
        return value_of_float(is_up ? ceil(real_at(call, 0)) : floor(real_at(call, 0)));
    const Exact exact = exact_of(call->arguments[0]);
    const Int128 one = power_of_ten(exact.scale), rest = exact.units % one;
    return exact_result(call, (Exact){exact.units / one + (is_up ? rest > 0 : -(rest < 0)), 0});
}

// The double that stands for a tie counts as one, so that 1.005 rounds to 1.01 as it reads.
static double round_float(double real, int64_t digits)
{
    enum { BEYOND_ANY_DOUBLE = 400 };
    const long double factor = powl(10, (long double)CLAMP(digits, -BEYOND_ANY_DOUBLE, BEYOND_ANY_DOUBLE)),
                      below = floorl(fabs(real) * factor);
    if (!(below < 0x1p52L) || (double)(below / factor) == fabs(real))
        return real;
    return copysign((double)((below + (fabs(real) >= (double)((below + 0.5L) / factor))) / factor), real);
}

// Ties go away from zero.
static Value round_number(const Call *call)
{
    const int64_t digits = call->count > 1 ? call->arguments[1].integer : 0;
    if (call->arguments[0].kind == TYPE_FLOAT)
        return value_of_float(round_float(real_at(call, 0), digits));
    const Exact exact = exact_of(call->arguments[0]);
    const Int128 unit = power_of_ten((unsigned)CLAMP(exact.scale - digits, 0, MAX_DECIMAL_PRECISION + 1)),
                 half = exact.units < 0 ? -(unit / 2) : unit / 2;
    return exact_result(call, (Exact){(exact.units + half) / unit * unit, exact.scale});
}

static double radians(double degrees)
{
    return fmod(degrees, 360) * (G_PI / 180);
}

static Value of_one_float(const Call *call)
{
    static double (*const functions[])(double) = {
        [FN_SQRT] = sqrt, [FN_CBRT] = cbrt,   [FN_EXP] = exp,   [FN_LN] = log,     [FN_LOG2] = log2,
        [FN_LOG] = log,   [FN_LOG10] = log10, [FN_SINE] = sin,  [FN_COSINE] = cos, [FN_TANGENT] = tan,
        [FN_ASIN] = asin, [FN_ACOS] = acos,   [FN_ATAN] = atan, [FN_SINH] = sinh,  [FN_COSH] = cosh,
        [FN_TANH] = tanh, [FN_SIND] = sin,    [FN_COSD] = cos,  [FN_TAND] = tan,
    };
    const bool is_in_degrees = call_is(call, FN_SIND) || call_is(call, FN_COSD) || call_is(call, FN_TAND);
    return value_of_float(
        functions[call->expr->builtin->id](is_in_degrees ? radians(real_at(call, 0)) : real_at(call, 0)));
}

// The extra bits make logx(1000, 10) exactly 3.
static Value logarithm(const Call *call)
{
    return value_of_float((double)(logl(real_at(call, 0)) / logl(real_at(call, 1))));
}

static Value power(const Call *call)
{
    return value_of_float(pow(real_at(call, 0), real_at(call, 1)));
}

static Value angle(const Call *call)
{
    return value_of_float(atan2(real_at(call, 0), real_at(call, 1)));
}

static Value pi(const Call *call G_GNUC_UNUSED)
{
    return value_of_float(G_PI);
}

static Value distance_squared(const Call *call)
{
    double sum = 0;
    for (uint32_t i = 0, dimensions = call->count / 2; i < dimensions; i++)
        sum += pow(real_at(call, i) - real_at(call, dimensions + i), 2);
    return value_of_float(sum);
}

static Value distance(const Call *call)
{
    return value_of_float(sqrt(distance_squared(call).real));
}

// Instants and intervals are averaged as their counts.
static Value average(const Call *call)
{
    long double real = 0;
    Exact sum = {0};
    int64_t count = 0;
    for (const Value *value = call->arguments; value < call->arguments + call->count; value++) {
        count += !value_is_null(*value);
        if (call->expr->type->kind == TYPE_FLOAT)
            real += value->kind == TYPE_FLOAT ? value->real : (long double)value->integer;
        else if (!exact_calculate(OP_ADD, sum, exact_of(*value), call->expr->type->scale, &sum))
            return CALL_FAIL(call, "the number is too large for its type");
    }
    if (!count)
        return NULL_VALUE;
    return call->expr->type->kind == TYPE_FLOAT ? value_of_float((double)(real / count))
                                                : exact_result(call, (Exact){sum.units / count, sum.scale});
}

// One round of SplitMix64.
static uint64_t scramble(uint64_t state, uint64_t more)
{
    state += (more + 1) * 0x9E3779B97F4A7C15U;
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9U;
    state = (state ^ state >> 27) * 0x94D049BB133111EBU;
    return state ^ state >> 31;
}

// No generator's state is shared, so two projects draw the same numbers whatever else runs in them.
static Value random_number(const Call *call)
{
    const Machine *machine = call->machine;
    Actor *actor = machine->actor;
    if (actor->random_event != machine->event)
        actor->random_count = 0;
    actor->random_event = machine->event;
    const uint64_t stream = scramble(scramble(machine->surroundings.seed, actor->identity), machine->event);
    return value_of_float((double)(scramble(stream, actor->random_count++) >> 11) * 0x1p-53);
}

const FunctionRow number_functions[] = {
    {FN_ABS, absolute},
    {FN_SIGN, sign},
    {FN_CEIL, ceiling_or_floor},
    {FN_FLOOR, ceiling_or_floor},
    {FN_ROUND, round_number},
    {FN_SQRT, of_one_float},
    {FN_CBRT, of_one_float},
    {FN_EXP, of_one_float},
    {FN_LN, of_one_float},
    {FN_LOG2, of_one_float},
    {FN_LOG, of_one_float},
    {FN_LOG10, of_one_float},
    {FN_SINE, of_one_float},
    {FN_COSINE, of_one_float},
    {FN_TANGENT, of_one_float},
    {FN_ASIN, of_one_float},
    {FN_ACOS, of_one_float},
    {FN_ATAN, of_one_float},
    {FN_SINH, of_one_float},
    {FN_COSH, of_one_float},
    {FN_TANH, of_one_float},
    {FN_SIND, of_one_float},
    {FN_COSD, of_one_float},
    {FN_TAND, of_one_float},
    {FN_LOGX, logarithm},
    {FN_POWER, power},
    {FN_ATAN2, angle},
    {FN_PI, pi},
    {FN_DISTANCE, distance},
    {FN_DISTANCE_3D, distance},
    {FN_DISTANCESQUARED, distance_squared},
    {FN_DISTANCESQUARED_3D, distance_squared},
    {FN_AVGOF, average},
    {FN_RANDOM, random_number},
    {0},
};
