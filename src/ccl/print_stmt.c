// SPLASH declarations and statements.
#include "ccl/printer.h"

static void print_commented(Printer *printer, const Stmt *stmt)
{
    put_leading_comments(printer, stmt->comments);
    print_stmt(printer, stmt);
    put_trailing_comments(printer, stmt->comments);
}

// Each statement on a new line, one level in; after a label, two.
static void print_statements(Printer *printer, const Stmt *block)
{
    const uint32_t outer = printer->indent;
    bool has_label = false;
    FOR_EACH (entry, block->block.statements) {
        const Stmt *stmt = *entry;
        printer->indent = outer + 1 + (has_label && stmt->kind != STMT_LABEL);
        has_label |= stmt->kind == STMT_LABEL;
        if (entry != block->block.statements.items &&
            (stmt->follows_blank_line || stmt->kind == STMT_FUNCTION))
            blank_line(printer);
        else
            new_line(printer);
        print_commented(printer, stmt);
    }
    printer->indent = outer + 1;
    put_closing_comments(printer, block->block.closing);
    printer->indent = outer;
    new_line(printer);
}

void print_block(Printer *printer, const Stmt *block)
{
    put(printer, "{");
    if (block->block.statements.count || block->block.closing)
        print_statements(printer, block);
    put(printer, "}");
}

void print_declare(Printer *printer, const Stmt *block)
{
    put(printer, "DECLARE");
    print_statements(printer, block);
    put(printer, "END");
}

static void print_variable(Printer *printer, const void *entry)
{
    const Variable *variable = *(Variable *const *)entry;
    print_type(printer, variable->written);
    if (!variable->name) // of a library's function
        return;
    put(printer, " ");
    put_name(printer, variable->name);
}

void print_signature(Printer *printer, const Function *function)
{
    print_type(printer, function->written);
    put(printer, " ");
    put_name(printer, function->name);
    print_list(printer, LIST_OF(function->parameters, print_variable, .is_parenthesized = true));
}

static void print_variables(Printer *printer, const Stmt *stmt)
{
    const Variable *first = stmt->declarators.items[0].variable;
    put(printer, first->role == VARIABLE_PARAMETER ? "PARAMETER " : "");
    print_type(printer, first->written);
    FOR_EACH (declarator, stmt->declarators) {
        put(printer, declarator->variable == first ? " " : ", ");
        put_name(printer, declarator->variable->name);
        if (declarator->initial) {
            put(printer, " := ");
            print_expr(printer, declarator->initial);
        }
    }
    put(printer, ";");
}

static bool is_plain_block(const Stmt *stmt)
{
    return stmt->kind == STMT_BLOCK && !stmt->comments;
}

static void print_body(Printer *printer, const Stmt *body)
{
    if (is_plain_block(body)) {
        put(printer, " ");
        print_block(printer, body);
        return;
    }
    printer->indent++;
    new_line(printer);
    print_commented(printer, body);
    printer->indent--;
}

static void print_head(Printer *printer, const char *word, const Expr *condition)
{
    put(printer, word);
    put(printer, " (");
    print_condition(printer, condition);
    put(printer, ")");
}

static void print_if(Printer *printer, const Stmt *stmt)
{
    for (;; stmt = stmt->otherwise) {
        print_head(printer, "if", stmt->expr);
        print_body(printer, stmt->body);
        if (!stmt->otherwise)
            return;
        const bool is_chained = stmt->otherwise->kind == STMT_IF;
        if (is_plain_block(stmt->body) && !(is_chained && stmt->otherwise->comments))
            put(printer, " ");
        else
            new_line(printer);
        if (!is_chained)
            break;
        put_leading_comments(printer, stmt->otherwise->comments);
        put(printer, "else ");
    }
    put(printer, "else");
    print_body(printer, stmt->otherwise);
}

static void print_for(Printer *printer, const Stmt *stmt)
{
    put(printer, "for (");
    put_name(printer, stmt->loop.variable->name);
    put(printer, " in ");
    print_expr(printer, stmt->expr);
    if (stmt->loop.where) {
        put(printer, " where ");
        print_fields(printer, stmt->loop.where, ", ");
    }
    put(printer, ")");
    print_body(printer, stmt->body);
}

static void print_simple(Printer *printer, const char *word, const Expr *expr, const char *end)
{
    put(printer, word);
    if (expr) {
        put(printer, *word ? " " : "");
        print_expr(printer, expr);
    }
    put(printer, end);
}

void print_stmt(Printer *printer, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_UNREAD:
        put(printer, "TODO(syntax): this could not be read:");
        put_closing_comments(printer, &(Comment){.text = stmt->text});
        break;
    case STMT_VARIABLES: print_variables(printer, stmt); break;
    case STMT_TYPEDEF:
        put(printer, "typedef ");
        print_variable(printer, &stmt->variable);
        put(printer, ";");
        break;
    case STMT_FUNCTION:
        print_signature(printer, stmt->function);
        print_body(printer, stmt->body);
        break;
    case STMT_BLOCK: print_block(printer, stmt); break;
    case STMT_IF: print_if(printer, stmt); break;
    case STMT_FOR: print_for(printer, stmt); break;
    case STMT_WHILE:
    case STMT_SWITCH:
        print_head(printer, stmt->kind == STMT_WHILE ? "while" : "switch", stmt->expr);
        print_body(printer, stmt->body);
        break;
    case STMT_LABEL: print_simple(printer, stmt->expr ? "case" : "default", stmt->expr, ":"); break;
    case STMT_EXPRESSION: print_simple(printer, "", stmt->expr, ";"); break;
    case STMT_BREAK: put(printer, "break;"); break;
    case STMT_CONTINUE: put(printer, "continue;"); break;
    case STMT_EXIT: put(printer, "exit;"); break;
    case STMT_RETURN: print_simple(printer, "return", stmt->expr, ";"); break;
    case STMT_OUTPUT: print_simple(printer, "output", stmt->expr, ";"); break;
    }
}
