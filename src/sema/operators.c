// The types that operators take and give.
#include "sema/checker.h"

static Expr *report_operands(Checker *checker, Expr *expr)
{
    const char *sign = operator_spelling(expr->op), *first = describe(checker, expr->operands[0]->type);
    if (expr->count == 1)
        report(checker->context, DIAG_TYPE_MISMATCH, expr->pos, "'%s' can't be applied to %s", sign, first);
    else
        report(checker->context, DIAG_TYPE_MISMATCH, expr->pos, "'%s' can't be applied to %s and %s", sign,
               first, describe(checker, expr->operands[1]->type));
    return mark_faulty(expr);
}

static bool all_never_null(const Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        if (!expr->operands[i]->is_never_null)
            return false;
    return true;
}

static Expr *give(Expr *expr, const Type *type)
{
    expr->type = type;
    expr->is_never_null = all_never_null(expr);
    return expr;
}

static Expr *give_comparison(Checker *checker, Expr *expr)
{
    give(expr, truth_type(checker));
    expr->null_is_false = checker_is_aleri(checker) && !expr->is_never_null;
    expr->is_never_null |= expr->null_is_false;
    return expr;
}

static Expr *check_logic(Checker *checker, Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++) {
        require_condition(checker, expr->operands[i]);
        expr->null_is_false |= expr->operands[i]->null_is_false && (expr->op == OP_AND || expr->op == OP_OR);
    }
    return give(expr, truth_type(checker));
}

bool require_variable(Checker *checker, const Expr *target)
{
    const Expr *base = target;
    while (base->kind == EXPR_FIELD)
        base = base->operands[0];
    if (is_faulty(target))
        return false;
    const TypeKind container = base->kind == EXPR_INDEX ? base->operands[0]->type->kind : TYPE_ERROR;
    if (container == TYPE_VECTOR || container == TYPE_DICTIONARY)
        return true;
    if (base->kind == EXPR_VARIABLE && base->variable->role != VARIABLE_PARAMETER &&
        base->type->kind != TYPE_STREAM && base->type->kind != TYPE_CACHE)
        return true;
    report(checker->context, DIAG_NOT_ASSIGNABLE, expr_start(target),
           "only a variable, or a field or an entry of one, can be changed");
    return false;
}

Expr *check_unary(Checker *checker, Expr *expr)
{
    const Expr *operand = expr->operands[0];
    if (expr->op == OP_NOT)
        return check_logic(checker, expr);
    if (expr->op == OP_IS_NULL || expr->op == OP_IS_NOT_NULL) {
        expr->type = truth_type(checker);
        expr->is_never_null = true;
        return expr;
    }
    if (is_faulty(operand) || (expr->op != OP_NEGATE && !require_variable(checker, operand)))
        return mark_faulty(expr);
    if (!type_is_number(operand->type) && operand->type->kind != TYPE_INTERVAL &&
        operand->type->kind != TYPE_NULL)
        return report_operands(checker, expr);
    return give(expr, operand->type);
}

// In Aleri an instant beside a number is a count of its own unit.
static void count_instants_beside_numbers(Checker *checker, Expr *expr)
{
    bool has_number = false;
    for (uint32_t i = 0; i < expr->count; i++)
        has_number |= type_is_number(expr->operands[i]->type);
    for (uint32_t i = 0; has_number && checker_is_aleri(checker) && i < expr->count; i++)
        if (type_is_instant(expr->operands[i]->type))
            expr->operands[i] = instant_to_count(checker, expr->operands[i]);
}

// Null if the operands have no common type.
static const Type *unify_pair(Checker *checker, Expr *expr)
{
    const Type *type = common_type(checker, expr->operands[0]->type, expr->operands[1]->type);
    for (uint32_t i = 0; type && i < 2; i++)
        expr->operands[i] = expr_widen(checker->arena, expr->operands[i], type);
    return type;
}

static Expr *check_comparison(Checker *checker, Expr *expr)
{
    count_instants_beside_numbers(checker, expr);
    const Type *type = common_type(checker, expr->operands[0]->type, expr->operands[1]->type);
    const bool is_equality = expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL;
    if (!type || (expr->op == OP_LIKE && type->kind > TYPE_NULL && type->kind != TYPE_STRING) ||
        (type->kind > TYPE_BINARY && !(is_equality && type->kind <= TYPE_RECORD)))
        report_operands(checker, expr);
    else
        unify_pair(checker, expr);
    return give_comparison(checker, expr);
}

Expr *check_in(Checker *checker, Expr *expr)
{
    count_instants_beside_numbers(checker, expr);
    unify_operands(checker, expr, 0, 1, expr->count - 1);
    return give_comparison(checker, expr);
}

// CCL reckons with time in microseconds.
static Expr *to_microseconds(Checker *checker, Expr *expr)
{
    if (type_is_instant(expr->type))
        expr = expr_widen(checker->arena, expr, type_basic(TYPE_BIGDATETIME));
    return type_is_number(expr->type) ? expr : expr_widen(checker->arena, expr, type_basic(TYPE_LONG));
}

static Expr *from_microseconds(Checker *checker, Expr *expr, const Type *type)
{
    expr = expr_widen(checker->arena, expr, type_basic(TYPE_LONG));
    if (type_is_instant(type))
        expr = expr_widen(checker->arena, expr, type_basic(TYPE_BIGDATETIME));
    return expr_widen(checker->arena, expr, type);
}

static bool is_span(const Type *type)
{
    return type_is_number(type) || type->kind == TYPE_INTERVAL || type->kind == TYPE_NULL;
}

// instant - instant, instant + span, instant - span, span + instant; and in CCL, intervals with numbers.
static Expr *check_time_arithmetic(Checker *checker, Expr *expr)
{
    const Type *left = expr->operands[0]->type, *right = expr->operands[1]->type;
    const bool is_difference = type_is_instant(left) && type_is_instant(right) && expr->op == OP_SUBTRACT;
    const bool is_shift =
        (type_is_instant(left) && is_span(right) && (expr->op == OP_ADD || expr->op == OP_SUBTRACT)) ||
        (is_span(left) && type_is_instant(right) && expr->op == OP_ADD);
    const bool has_interval = left->kind == TYPE_INTERVAL || right->kind == TYPE_INTERVAL;
    if (!is_difference && !is_shift && !(is_span(left) && is_span(right) && expr->op != OP_POWER))
        return report_operands(checker, expr);
    if (is_difference)
        unify_pair(checker, expr);

    const bool is_in_own_unit = checker_is_aleri(checker) && !has_interval;
    for (uint32_t i = 0; i < 2; i++) {
        Expr *operand = expr->operands[i];
        if (!is_in_own_unit)
            expr->operands[i] = to_microseconds(checker, operand);
        else if (type_is_instant(operand->type))
            expr->operands[i] = instant_to_count(checker, operand);
    }
    give(expr, unify_pair(checker, expr));
    const Type *instant = type_is_instant(left) ? left : right;
    if (is_in_own_unit)
        return is_shift ? count_to_instant(checker, expr, instant) : expr;
    if (expr->op == OP_DIVIDE && left->kind == right->kind)
        return expr; // a ratio of two intervals
    return from_microseconds(checker, expr, is_shift ? instant : type_basic(TYPE_INTERVAL));
}

static bool is_time(const Type *type)
{
    return type_is_instant(type) || type->kind == TYPE_INTERVAL;
}

static void warn_of_money_rounding(Checker *checker, const Expr *expr)
{
    const bool has_fractions = !type_is_whole(expr_as_written(expr->operands[0])->type) &&
                               !type_is_whole(expr_as_written(expr->operands[1])->type);
    if ((expr->op == OP_DIVIDE || (expr->op == OP_MULTIPLY && has_fractions)) && checker_is_aleri(checker) &&
        !diagnostic_was_reported(checker->context, DIAG_MONEY_ROUNDING))
        report(checker->context, DIAG_MONEY_ROUNDING, expr->pos,
               "this money %s is taken to be cut to %d decimals on both servers",
               expr->op == OP_DIVIDE ? "quotient" : "product", expr->type->scale);
}

// A product keeps all its decimals, and a quotient gains some, as long as that leaves room for whole digits.
static const Type *decimal_result(Checker *checker, const Expr *expr)
{
    enum { QUOTIENT_DECIMALS = 6, MOST_GROWN_SCALE = 18 };
    const int left = expr->operands[0]->type->scale, right = expr->operands[1]->type->scale,
              larger = MAX(left, right);
    const int grown = expr->op == OP_MULTIPLY ? left + right
                      : expr->op == OP_DIVIDE ? larger + QUOTIENT_DECIMALS
                                              : larger;
    return type_new(checker->arena, (Type){.kind = TYPE_DECIMAL,
                                           .precision = MAX_DECIMAL_PRECISION,
                                           .scale = (uint8_t)MAX(larger, MIN(grown, MOST_GROWN_SCALE))});
}

static Expr *check_arithmetic(Checker *checker, Expr *expr)
{
    if (is_faulty(expr->operands[0]) || is_faulty(expr->operands[1]))
        return mark_faulty(expr);
    if (is_time(expr->operands[0]->type) || is_time(expr->operands[1]->type))
        return check_time_arithmetic(checker, expr);
    const Type *type = common_type(checker, expr->operands[0]->type, expr->operands[1]->type);
    if (type && type->kind == TYPE_BOOLEAN)
        type = type_basic(TYPE_INTEGER);
    const bool is_text = type && (type->kind == TYPE_STRING || type->kind == TYPE_BINARY);
    if (!type || (type->kind != TYPE_NULL && (is_text ? expr->op != OP_ADD && expr->op != OP_CONCATENATE
                                                      : !type_is_number(type) || expr->op == OP_CONCATENATE)))
        return report_operands(checker, expr);
    if (is_text)
        expr->op = OP_ADD; // the documented sign
    const Type *result = type->kind == TYPE_DECIMAL ? decimal_result(checker, expr) : type;
    for (uint32_t i = 0; i < 2; i++)
        expr->operands[i] = expr_widen(checker->arena, expr->operands[i], type);
    give(expr, result);
    expr->is_portable = expr->operands[0]->is_portable && expr->operands[1]->is_portable;
    if (type->kind == TYPE_MONEY)
        warn_of_money_rounding(checker, expr);
    return expr;
}

Expr *check_binary(Checker *checker, Expr *expr)
{
    if (expr_is_logic(expr))
        return check_logic(checker, expr);
    return expr_is_comparison(expr) ? check_comparison(checker, expr) : check_arithmetic(checker, expr);
}
