// The arithmetic operators. Whole numbers and money wrap at their width, and division cuts towards zero.
//
// The long cases stay out of line, so that the short ones can be inlined where operators run.
#include "interp/machine.h"

#include <math.h>

G_GNUC_NO_INLINE static Value divided_by_zero(Machine *machine, Pos pos)
{
    return machine_fail(machine, pos, "division by zero");
}

G_GNUC_NO_INLINE static Value whole_power(Machine *machine, Pos pos, TypeKind kind, int64_t base,
                                          int64_t exponent)
{
    if (exponent < 0 && base == 0)
        return divided_by_zero(machine, pos);
    if (exponent < 0)
        return value_of(kind, base == 1 || base == -1 ? (exponent % 2 ? base : 1) : 0);
    uint64_t result = 1;
    for (uint64_t factor = (uint64_t)base; exponent; exponent >>= 1, factor *= factor)
        result *= exponent & 1 ? factor : 1;
    return value_of(kind, (int64_t)result);
}

// In unsigned arithmetic, where overflow is defined.
static Value calculate_whole(Machine *machine, Pos pos, Operator op, TypeKind kind, int64_t a, int64_t b)
{
    switch (op) {
    case OP_ADD: return value_of(kind, (int64_t)((uint64_t)a + (uint64_t)b));
    case OP_SUBTRACT: return value_of(kind, (int64_t)((uint64_t)a - (uint64_t)b));
    case OP_MULTIPLY: return value_of(kind, (int64_t)((uint64_t)a * (uint64_t)b));
    case OP_POWER: return whole_power(machine, pos, kind, a, b);
    default:
        if (b == 0)
            return divided_by_zero(machine, pos);
        if (b == -1) // the smallest number over -1 would trap
            return value_of(kind, op == OP_DIVIDE ? (int64_t) - (uint64_t)a : 0);
        return value_of(kind, op == OP_DIVIDE ? a / b : a % b);
    }
}

static Value calculate_float(Machine *machine, Pos pos, Operator op, double a, double b)
{
    switch (op) {
    case OP_ADD: return value_of_float(a + b);
    case OP_SUBTRACT: return value_of_float(a - b);
    case OP_MULTIPLY: return value_of_float(a * b);
    case OP_POWER: return value_of_float(pow(a, b));
    default:
        return b == 0 ? divided_by_zero(machine, pos) : value_of_float(op == OP_DIVIDE ? a / b : fmod(a, b));
    }
}

G_GNUC_NO_INLINE static Value calculate_exact(Machine *machine, Pos pos, Operator op, const Type *type,
                                              Value left, Value right)
{
    const Exact a = exact_of(left), b = exact_of(right);
    if (op == OP_POWER)
        return value_convert(machine, pos, value_of_float(pow(exact_to_float(a), exact_to_float(b))), type);
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && b.units == 0)
        return divided_by_zero(machine, pos);
    Exact result;
    return exact_calculate(op, a, b, type->scale, &result)
               ? machine_exact(machine, pos, type, result)
               : machine_fail(machine, pos, "the number is too large for its type");
}

G_GNUC_NO_INLINE static Value concatenate(Machine *machine, Pos pos, Value a, Value b)
{
    const Value both =
        machine_string(machine, pos, a.kind, NULL, (size_t)a.string->length + b.string->length);
    if (!value_is_null(both))
        memcpy(mempcpy(both.string->text, a.string->text, a.string->length), b.string->text,
               b.string->length);
    return both;
}

Value value_calculate(Machine *machine, Pos pos, Operator op, const Type *type, Value a, Value b)
{
    switch (type->kind) {
    case TYPE_FLOAT: return calculate_float(machine, pos, op, a.real, b.real);
    case TYPE_MONEY:
    case TYPE_DECIMAL: return calculate_exact(machine, pos, op, type, a, b);
    case TYPE_STRING:
    case TYPE_BINARY: return concatenate(machine, pos, a, b);
    default: return calculate_whole(machine, pos, op, type->kind, a.integer, b.integer);
    }
}
