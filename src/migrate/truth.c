// Truth values. An Aleri comparison gives the int32 0 or 1, and 0 for a null operand. A CCL one gives a
// boolean, and may give null. In a plain condition null is as good as false; under NOT, stored, or as a
// guard, it isn't.
#include "migrate/migration.h"

static bool is_truth(const Expr *expr)
{
    return expr_is_comparison(expr) || expr_is_logic(expr) || expr->op == OP_IS_NULL ||
           expr->op == OP_IS_NOT_NULL;
}

static Expr *number(Migration *migration, const Expr *at, int value)
{
    return expr_integer(migration->arena, at->pos, type_basic(TYPE_INTEGER), value);
}

// CASE WHEN condition THEN 1 ELSE 0 END, or the other way round.
static Expr *choose(Migration *migration, Expr *condition, bool if_true)
{
    if (condition->null_is_false && !diagnostic_was_reported(migration->context, DIAG_NULL_COMPARISON))
        report(migration->context, DIAG_NULL_COMPARISON, condition->pos,
               "a comparison with null gives 0 in Aleri; CASE makes it do so in ESP");
    Expr *parts[] = {condition, number(migration, condition, if_true),
                     number(migration, condition, !if_true)};
    Expr *choice = expr_new(migration->arena, EXPR_CASE, condition->pos, G_N_ELEMENTS(parts), parts);
    choice->type = type_basic(TYPE_INTEGER);
    choice->has_else = choice->is_never_null = true;
    return choice;
}

// A condition that is never null, and holds when the given one has that outcome.
static Expr *test(Migration *migration, Expr *condition, bool outcome)
{
    Expr *result = expr_binary(migration->arena, condition->pos, OP_EQUAL, choose(migration, condition, true),
                               number(migration, condition, outcome), type_basic(TYPE_BOOLEAN));
    result->is_never_null = true;
    return result;
}

// A condition that is null in CCL just where it is null in Aleri, which only a null number can make it.
static Expr *exact(Migration *migration, Expr *condition)
{
    ExprChain chain;
    expr_chain_init(&chain, condition);
    uint32_t mixed = 0;
    for (; condition->null_is_false && !condition->is_never_null; condition = condition->operands[0])
        mixed++;
    Expr *result = condition->null_is_false ? test(migration, condition, true) : condition;
    while (mixed-- > 0) {
        const Expr *link = chain.links[mixed];
        result = expr_binary(migration->arena, link->pos, link->op, result,
                             exact(migration, link->operands[1]), link->type);
    }
    expr_chain_finish(&chain);
    return result;
}

Expr *stored_truth(Migration *migration, Expr *expr)
{
    if (!is_truth(expr))
        return expr;
    // Only test() makes a boolean, and its CASE can give the number directly.
    if (expr->type->kind == TYPE_BOOLEAN)
        return choose(migration, expr->operands[0]->operands[0], expr->operands[1]->literal.integer);
    return expr->is_never_null ? choose(migration, expr, true)
                               : expr_cast(migration->arena, exact(migration, expr), expr->type);
}

// In `n <> 0 and x / n > 1`, a null that gets past the guard gives a null quotient, and no fault.
static bool is_guarded(const Expr *divisor, const Expr *guard)
{
    return guard->kind == EXPR_BINARY && expr_is_comparison(guard) && guard->operands[1]->is_never_null &&
           expr_equal(expr_as_written(guard->operands[0]), divisor);
}

static bool reads_text(const Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr->operands[i]->type && expr->operands[i]->type->kind == TYPE_STRING)
            return true;
    return false;
}

// Whether it can be told that this was evaluated. Any function of text may find it unreadable.
static bool leaves_trace(const Expr *expr, void *guard)
{
    if (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER)
        return has_effect(expr, NULL) && !is_guarded(expr_as_written(expr->operands[1]), guard);
    const bool is_strict = expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_PURE &&
                           expr->builtin->nulls <= NULLS_STRICT;
    return has_effect(expr, NULL) || ((is_strict || expr->kind == EXPR_CAST) && reads_text(expr));
}

// As exact(), but link by link, so that doing it again further up a long chain nests nothing.
static Expr *exact_by_links(Migration *migration, Expr *condition)
{
    Expr *result = condition, **place = &result;
    for (; (*place)->null_is_false && expr_is_logic(*place); place = &(*place)->operands[0]) {
        *place = expr_clone(migration->arena, *place);
        (*place)->null_is_false = false;
        (*place)->operands[1] = exact(migration, (*place)->operands[1]);
    }
    if ((*place)->null_is_false)
        *place = test(migration, *place, true);
    return result;
}

// AND stops at a false left operand, and goes on after a null one.
static Expr *repair_and(Migration *migration, Expr *expr)
{
    if (!expr->operands[0]->null_is_false || !expr_find(expr->operands[1], leaves_trace, expr->operands[0]))
        return expr;
    expr = expr_clone(migration->arena, expr);
    expr->operands[0] = exact_by_links(migration, expr->operands[0]);
    expr->null_is_false = expr->operands[1]->null_is_false;
    return expr;
}

static bool is_used_as_value(const Expr *parent, uint32_t index)
{
    if (parent->kind == EXPR_CASE)
        return parent->has_subject || index % 2 || index + 1 == parent->count;
    return parent->kind == EXPR_SEQUENCE ? index + 1 == parent->count : !expr_is_logic(parent);
}

Expr *repair_truth(Expr *expr, void *data)
{
    Migration *migration = data;
    if (expr->op == OP_NOT && expr->operands[0]->null_is_false && expr->is_never_null)
        return test(migration, expr->operands[0], false);
    if (expr->op == OP_AND)
        return repair_and(migration, expr);
    Expr *result = expr;
    for (uint32_t i = 0; i < expr->count; i++) {
        Expr *operand = expr->operands[i];
        if (is_used_as_value(expr, i))
            operand = stored_truth(migration, operand);
        else if (expr->op == OP_NOT || expr->op == OP_XOR)
            operand = exact(migration, operand);
        if (operand == expr->operands[i])
            continue;
        if (result == expr)
            result = expr_clone(migration->arena, expr);
        result->operands[i] = operand;
    }
    return result;
}
