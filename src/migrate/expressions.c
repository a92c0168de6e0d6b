// The repairs to expressions, applied to every expression of an element.
#include "migrate/migration.h"

static Expr *repair_node(Expr *expr, void *data)
{
    Migration *migration = data;
    if (expr->kind == EXPR_RECORD)
        expr = repair_record(migration, expr);
    return expr->count ? call_library(migration, repair_truth(expr, migration)) : expr;
}

static Expr *repair_expression(Expr *expr, ExprUse use, void *data)
{
    Migration *migration = data;
    if (expr->is_portable)
        return expr;
    expr = expr_rewrite(migration->arena, expr, repair_node, migration);
    return use == USE_VALUE ? stored_truth(migration, expr) : expr;
}

Stmt *repair_code(Migration *migration, const Stmt *code)
{
    return stmt_rewrite(migration->arena, code,
                        &(StmtRewriter){repair_expression, repair_statement, migration});
}

void repair_expressions(Migration *migration, Element *element)
{
    const StmtRewriter rewriter = {repair_expression, NULL, migration};
    FOR_EACH (select, element->selects)
        select_rewrite(migration->arena, select, &rewriter);
    if (element->filter)
        element->filter = repair_expression(element->filter, USE_CONDITION, migration);
    element->locals = repair_code(migration, element->locals);
    for (uint32_t i = 0; element->flex && i < element->flex->handlers.count; i++)
        element->flex->handlers.items[i].body = repair_code(migration, element->flex->handlers.items[i].body);
}
