// Sketches of SPLASH: every body has braces, and no other block has unless it makes a scope.
#include "diff/sketch.h"

#include "base/secret.h"

static void sketch_stmt(Sketch *sketch, const Stmt *stmt);

// What a statement comes to without the braces around it. Null if it does nothing.
static const Stmt *unwrapped(const Stmt *stmt)
{
    if (!stmt || stmt->kind != STMT_BLOCK)
        return stmt && (stmt->kind != STMT_EXPRESSION || stmt->expr) ? stmt : NULL;
    const Stmt *only = NULL;
    FOR_EACH (entry, stmt->block.statements) {
        const Stmt *inner = unwrapped(*entry);
        if (inner && (only || stmt_is_declaration(inner) || inner->kind == STMT_LABEL))
            return stmt;
        only = inner ? inner : only;
    }
    return only;
}

static bool is_scope(const Stmt *block)
{
    FOR_EACH (entry, block->block.statements)
        if (stmt_is_declaration(*entry) || (*entry)->kind == STMT_LABEL)
            return true;
    return false;
}

static void sketch_statements(Sketch *sketch, const Stmt *block)
{
    FOR_EACH (entry, block->block.statements)
        sketch_stmt(sketch, *entry);
}

void sketch_body(Sketch *sketch, const Stmt *body)
{
    const Stmt *inner = unwrapped(body);
    put(&sketch->printer, "{ ");
    if (inner && inner->kind == STMT_BLOCK)
        sketch_statements(sketch, inner);
    else if (inner)
        sketch_stmt(sketch, inner);
    sketch_mark(sketch, body->pos);
    put(&sketch->printer, "} ");
}

static void sketch_variable(Sketch *sketch, const Variable *variable, const Expr *initial)
{
    Printer *printer = &sketch->printer;
    put(printer, variable->role == VARIABLE_PARAMETER ? "PARAMETER "
                 : variable->role == VARIABLE_TYPEDEF ? "typedef "
                                                      : "");
    print_type(printer, variable->written);
    if (variable->name) {
        put(printer, " ");
        put_name(printer, variable->name);
    }
    if (initial) {
        put(printer, " := ");
        print_expr(printer, initial);
    }
}

void sketch_signature(Sketch *sketch, const Function *function)
{
    print_type(&sketch->printer, function->written);
    put(&sketch->printer, " ");
    put_name(&sketch->printer, function->name);
    put(&sketch->printer, "(");
    FOR_EACH (parameter, function->parameters) {
        put(&sketch->printer, parameter == function->parameters.items ? "" : ", ");
        sketch_variable(sketch, *parameter, NULL);
    }
    put(&sketch->printer, ") ");
}

static void sketch_headed(Sketch *sketch, const char *opening, const Stmt *stmt)
{
    Printer *printer = &sketch->printer;
    put(printer, opening);
    if (stmt->kind == STMT_FOR) {
        put_name(printer, stmt->loop.variable->name);
        put(printer, " in ");
    }
    print_expr(printer, stmt->expr);
    if (stmt->kind == STMT_FOR && stmt->loop.where) {
        put(printer, " where ");
        print_fields(printer, stmt->loop.where, ", ");
    }
    put(printer, ") ");
    sketch_body(sketch, stmt->body);
}

static void sketch_if(Sketch *sketch, const Stmt *stmt)
{
    sketch_headed(sketch, "if (", stmt);
    for (const Stmt *next; (next = unwrapped(stmt->otherwise)); stmt = next) {
        sketch_mark(sketch, next->pos);
        if (next->kind != STMT_IF) {
            put(&sketch->printer, "else ");
            sketch_body(sketch, next);
            return;
        }
        sketch_headed(sketch, "else if (", next);
    }
}

static void sketch_stmt(Sketch *sketch, const Stmt *stmt)
{
    if (!(stmt = unwrapped(stmt)))
        return;
    sketch_mark(sketch, stmt->pos);
    switch (stmt->kind) {
    case STMT_VARIABLES:
        FOR_EACH (declarator, stmt->declarators) {
            sketch_variable(sketch, declarator->variable, declarator->initial);
            put(&sketch->printer, "; ");
        }
        break;
    case STMT_FUNCTION:
        sketch_signature(sketch, stmt->function);
        sketch_body(sketch, stmt->body);
        break;
    case STMT_BLOCK: (is_scope(stmt) ? sketch_body : sketch_statements)(sketch, stmt); break;
    case STMT_IF: sketch_if(sketch, stmt); break;
    case STMT_FOR: sketch_headed(sketch, "for (", stmt); break;
    case STMT_WHILE: sketch_headed(sketch, "while (", stmt); break;
    case STMT_SWITCH: sketch_headed(sketch, "switch (", stmt); break;
    default: print_stmt(&sketch->printer, stmt); put(&sketch->printer, " ");
    }
}

static bool reads_or_acts(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_NAME || expr->kind == EXPR_DOT ||
           expr->kind == EXPR_CALL || expr->kind == EXPR_FUNCTION ||
           (expr->kind == EXPR_BUILTIN && expr->builtin->role != BUILTIN_PURE);
}

// Initial values are worked out in order, which shows only if one of them is not a constant.
static bool order_matters(const Stmts *blocks)
{
    FOR_EACH (block, *blocks)
        FOR_EACH (entry, (*block)->block.statements)
            for (uint32_t i = 0; (*entry)->kind == STMT_VARIABLES && i < (*entry)->declarators.count; i++) {
                const Expr *initial = (*entry)->declarators.items[i].initial;
                if (initial && expr_find(initial, reads_or_acts, NULL))
                    return true;
            }
    return false;
}

static void sketch_declaration(Sketch *sketch, const Stmt *stmt, bool is_ordered)
{
    if (stmt->kind != STMT_VARIABLES) {
        if (!stmt_is_declaration(stmt))
            part(sketch, stmt->pos, "code among the declarations");
        else
            part_named(sketch, stmt->pos, "declaration of",
                       stmt->kind == STMT_FUNCTION ? stmt->function->name : stmt->variable->name);
        sketch_stmt(sketch, stmt);
        return;
    }
    FOR_EACH (declarator, stmt->declarators) {
        const Variable *variable = declarator->variable;
        Part *declaration = part_named(sketch, variable->pos, "declaration of", variable->name);
        declaration->sequence = is_ordered && declarator->initial ? SEQUENCE_VALUES : SEQUENCE_NONE;
        declaration->is_secret = secret_is_name(variable->name->text, variable->name->length);
        sketch_variable(sketch, variable, declarator->initial);
    }
}

void sketch_declarations(Sketch *sketch, const Stmts *blocks)
{
    const bool is_ordered = order_matters(blocks);
    FOR_EACH (block, *blocks)
        FOR_EACH (entry, (*block)->block.statements)
            if (unwrapped(*entry))
                sketch_declaration(sketch, *entry, is_ordered);
}
