// Functions of bits, which count from 0. A bit or a shift outside the number's width gives null.
#include "interp/functions.h"

static bool is_inside(Value bit, TypeKind kind)
{
    return bit.integer >= 0 && bit.integer < (kind == TYPE_LONG ? 64 : 32);
}

static Value combine(const Call *call)
{
    const int64_t a = call->arguments[0].integer, b = call->arguments[1].integer;
    return call_result(call, call_is(call, FN_BITAND) ? a & b : call_is(call, FN_BITOR) ? a | b : a ^ b);
}

static Value invert(const Call *call)
{
    return call_result(call, ~call->arguments[0].integer);
}

static Value at_bit(const Call *call)
{
    const Value number = call->arguments[0], place = call->arguments[1];
    if (!is_inside(place, number.kind))
        return NULL_VALUE;
    const uint64_t bits = number.kind == TYPE_LONG ? (uint64_t)number.integer : (uint32_t)number.integer,
                   flag = UINT64_C(1) << place.integer;
    switch (call->expr->builtin->id) {
    case FN_BITSHIFTLEFT: return call_result(call, (int64_t)(bits << place.integer));
    case FN_BITSHIFTRIGHT: return call_result(call, (int64_t)(bits >> place.integer));
    case FN_BITSET: return call_result(call, (int64_t)(bits | flag));
    case FN_BITCLEAR: return call_result(call, (int64_t)(bits & ~flag));
    case FN_BITTOGGLE: return call_result(call, (int64_t)(bits ^ flag));
    default: return call_result(call, (bits & flag) != 0);
    }
}

// A flag is a mask that ends where it starts.
static Value mask(const Call *call)
{
    const Value low = call->arguments[0], high = call->arguments[call->count - 1];
    if (low.integer < 0 || low.integer > high.integer || !is_inside(high, call->expr->type->kind))
        return NULL_VALUE;
    return call_result(call, (int64_t)(UINT64_MAX << low.integer & UINT64_MAX >> (63 - high.integer)));
}

const FunctionRow bit_functions[] = {
    {FN_BITAND, combine}, {FN_BITOR, combine},       {FN_BITXOR, combine},
    {FN_BITNOT, invert},  {FN_BITSHIFTLEFT, at_bit}, {FN_BITSHIFTRIGHT, at_bit},
    {FN_BITSET, at_bit},  {FN_BITCLEAR, at_bit},     {FN_BITTOGGLE, at_bit},
    {FN_BITTEST, at_bit}, {FN_BITFLAG, mask},        {FN_BITFLAGLONG, mask},
    {FN_BITMASK, mask},   {FN_BITMASKLONG, mask},    {0},
};
