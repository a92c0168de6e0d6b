// Code that stands outside any project: what `eval` is given, and queries over a project's rows.
#include "sema/checker.h"

// It follows SPLASH's rules, whatever the language of the project that it reads.
static Checker checker_for(Context *context, const Type *money)
{
    Project *project = project_new(&context->arena, DIALECT_ALERI, TARGET_ESP51);
    project->money = money;
    return (Checker){.context = context, .arena = &context->arena, .project = project};
}

// Drops the findings that matter only to a migration.
static void finish(Context *context, uint32_t first)
{
    uint32_t kept = first;
    for (uint32_t i = first; i < context->diagnostics.count; i++) {
        Diagnostic *diagnostic = context->diagnostics.items[i];
        if (diagnostic->code != DIAG_DATE_ARITHMETIC && diagnostic->code != DIAG_MONEY_ROUNDING)
            context->diagnostics.items[kept++] = diagnostic;
    }
    context->diagnostics.count = kept;
}

Expr *sema_resolve_snippet(Context *context, const Type *money, Stmt *block, Expr *expr)
{
    const uint32_t first = context->diagnostics.count;
    Checker checker = checker_for(context, money);
    declare_all(&checker, block, VARIABLE_GLOBAL);
    check_declared(&checker, block);
    for (uint32_t i = 0; block && i < block->block.statements.count; i++)
        if (!stmt_is_declaration(block->block.statements.items[i]))
            check_stmt(&checker, block->block.statements.items[i]);
    checker.clause.name = "an expression outside a query";
    expr = check_expr(&checker, expr);
    finish(context, first);
    return expr;
}
