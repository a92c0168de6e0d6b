#include "ir/stmt.h"

const char *variable_suffix(VariableRole role)
{
    const bool is_stream = role == VARIABLE_STREAM || role == VARIABLE_OWN_STREAM;
    return is_stream                   ? "_stream"
           : role == VARIABLE_OLD      ? "_old"
           : role == VARIABLE_ITERATOR ? "_iterator"
                                       : "";
}

Stmt *stmt_new(Arena *arena, StmtKind kind, Pos pos, Expr *expr)
{
    return CLONE(arena, Stmt, &((Stmt){.kind = kind, .pos = pos, .expr = expr}));
}

Stmt *stmt_block(Arena *arena, Pos pos, uint32_t count, Stmt *const *statements)
{
    Stmt *block = stmt_new(arena, STMT_BLOCK, pos, NULL);
    block->block.statements = (Stmts){arena_copy(arena, statements, count * sizeof(Stmt *)), count, count};
    return block;
}

Expr *expr_variable(Arena *arena, Pos pos, Variable *variable)
{
    Expr *expr = expr_new(arena, EXPR_VARIABLE, pos, 0, NULL);
    expr->variable = variable;
    expr->type = variable->type;
    return expr;
}

static Expr *rewrite_part(Expr *expr, ExprUse use, const StmtRewriter *rewriter)
{
    return expr ? rewriter->expr(expr, use, rewriter->data) : NULL;
}

static ExprUse use_in(StmtKind kind)
{
    if (kind == STMT_IF || kind == STMT_WHILE)
        return USE_CONDITION;
    return kind == STMT_EXPRESSION ? USE_EFFECT : USE_VALUE;
}

// Copies all but `otherwise`.
static Stmt *rewrite_one(Arena *arena, const Stmt *stmt, const StmtRewriter *rewriter)
{
    Stmt *copy = CLONE(arena, Stmt, stmt);
    copy->expr = rewrite_part(stmt->expr, use_in(stmt->kind), rewriter);
    if (stmt->kind == STMT_FOR) {
        copy->loop.where = rewrite_part(stmt->loop.where, USE_VALUE, rewriter);
    } else if (stmt->kind == STMT_VARIABLES) {
        ARRAY_UNSHARE(arena, copy->declarators);
        FOR_EACH (declarator, copy->declarators)
            declarator->initial = rewrite_part(declarator->initial, USE_VALUE, rewriter);
    } else if (stmt->kind == STMT_BLOCK) {
        ARRAY_UNSHARE(arena, copy->block.statements);
        FOR_EACH (statement, copy->block.statements)
            *statement = stmt_rewrite(arena, *statement, rewriter);
    }
    copy->body = stmt_rewrite(arena, stmt->body, rewriter);
    if (rewriter->stmt)
        rewriter->stmt(copy, rewriter->data);
    return copy;
}

// A chain of `else if` may be any length, so it is followed in a loop.
Stmt *stmt_rewrite(Arena *arena, const Stmt *stmt, const StmtRewriter *rewriter)
{
    Stmt *first = NULL;
    for (Stmt **link = &first; stmt; stmt = stmt->otherwise) {
        *link = rewrite_one(arena, stmt, rewriter);
        link = &(*link)->otherwise;
    }
    return first;
}
