// Expressions. Parentheses go wherever the grammar needs them, the author had them, or Aleri's precedence
// and ESP's might differ.
#include "ccl/printer.h"

static Level level_of(const Expr *expr)
{
    return expr->kind == EXPR_ASSIGN ? LEVEL_ASSIGNMENT
           : expr->kind == EXPR_IN   ? LEVEL_TEST
                                     : operator_level(expr->op);
}

static bool needs_parentheses(const Printer *printer, const Expr *parent, const Expr *operand, bool is_right)
{
    const Level outer = level_of(parent), inner = level_of(operand = expr_as_written(operand));
    if (inner == LEVEL_PRIMARY)
        return false;
    if (printer->is_canonical && operand->op == parent->op && (parent->op == OP_AND || parent->op == OP_OR))
        return false;
    if ((operand->is_parenthesized && !printer->is_canonical) || inner < outer || outer == LEVEL_NOT ||
        outer >= LEVEL_POWER)
        return true;
    if (outer == LEVEL_TEST || outer == LEVEL_COMPARISON)
        return inner <= LEVEL_COMPARISON;
    if (outer == LEVEL_OR && inner <= LEVEL_AND)
        return operand->op != parent->op || is_right;
    return inner == outer && is_right;
}

static void print_operand(Printer *printer, const Expr *parent, uint32_t index)
{
    const bool is_enclosed = needs_parentheses(printer, parent, parent->operands[index], index > 0);
    if (is_enclosed)
        put(printer, "(");
    print_expr(printer, parent->operands[index]);
    if (is_enclosed)
        put(printer, ")");
}

static void print_operands(Printer *printer, const Expr *expr, uint32_t first, const char *open,
                           const char *close)
{
    put(printer, open);
    for (uint32_t i = first; i < expr->count; i++) {
        if (i > first)
            put(printer, expr->kind == EXPR_SEQUENCE ? "; " : expr->kind == EXPR_MAP && i % 2 ? ": " : ", ");
        print_expr(printer, expr->operands[i]);
    }
    put(printer, close);
}

static void print_literal(Printer *printer, const Expr *expr)
{
    const TypeKind kind = expr->type->kind;
    if (printer->is_canonical && put_canonical_literal(printer, expr))
        return;
    if (expr->literal.spelling) {
        put(printer, expr->literal.spelling);
    } else if (kind == TYPE_STRING) {
        put_string(printer, expr->literal.string);
    } else if (kind <= TYPE_BOOLEAN) {
        put(printer, kind != TYPE_BOOLEAN ? "NULL" : expr->literal.integer ? "TRUE" : "FALSE");
    } else {
        put_integer(printer, expr->literal.integer);
        if (kind == TYPE_LONG)
            put(printer, "L");
    }
}

static void print_path(Printer *printer, const Name *qualifier, const Name *name)
{
    if (qualifier) {
        put_name(printer, qualifier);
        put(printer, ".");
    }
    if (name)
        put_name(printer, name);
    else
        put(printer, "*");
}

static void print_column(Printer *printer, const Expr *expr)
{
    const Source *source = &printer->sources->items[expr->column.source];
    put_source(printer, source);
    put(printer, ".");
    put_name(printer, source_schema(source)->columns.items[expr->column.index].name);
}

// Canonical text marks a name that means nothing here, since the same name may have a meaning elsewhere.
static void print_unresolved(Printer *printer, const Expr *expr)
{
    const Name *first = expr->path.qualifier ? expr->path.qualifier : expr->path.name;
    if (!printer->is_canonical || !first) {
        print_path(printer, expr->path.qualifier, expr->path.name);
        return;
    }
    put(printer, put_source_name(printer, first) ? "" : "?");
    if (expr->path.qualifier) {
        put(printer, ".");
        print_path(printer, NULL, expr->path.name);
    }
}

static void print_variable(Printer *printer, const Variable *variable)
{
    if (variable->role >= VARIABLE_EVENT && variable->role <= VARIABLE_ITERATOR)
        put_name_with_suffix(printer, printer->sources->items[variable->source].name,
                             variable_suffix(variable->role));
    else if (variable->role == VARIABLE_OWN_STREAM)
        put_name_with_suffix(printer, variable->sibling->name, variable_suffix(variable->role));
    else
        put_name(printer, variable->name);
    // Canonical text calls a source by its element's name, which an alias may have left free for a variable.
    const Source *namesake =
        printer->is_canonical && printer->sources ? sources_find(printer->sources, variable->name) : NULL;
    if (namesake && namesake->alias)
        put(printer, "$");
}

static void print_call(Printer *printer, const Expr *expr)
{
    const Builtin *builtin = expr->kind == EXPR_BUILTIN ? expr->builtin : NULL;
    const bool is_unresolved_keyword =
        expr->kind == EXPR_CALL && !expr->path.qualifier &&
        (expr->path.name->keyword != KW_NONE || strchr(expr->path.name->text, ':'));
    if (builtin)
        put(printer, printer->project->target == TARGET_HANA && *builtin->hana_name ? builtin->hana_name
                                                                                    : builtin->name);
    else if (is_unresolved_keyword)
        put(printer, expr->path.name->text);
    else if (expr->kind == EXPR_CALL)
        print_unresolved(printer, expr);
    else
        print_path(printer, expr->function->library, expr->function->name);
    const bool counts_rows =
        !expr->count && (builtin ? builtin->id == FN_COUNT_ROWS
                                 : is_unresolved_keyword && expr->path.name->keyword == KW_COUNT);
    print_operands(printer, expr, 0, counts_rows ? "(*" : expr->is_distinct ? "(DISTINCT " : "(", ")");
}

static void print_unary(Printer *printer, const Expr *expr)
{
    const Level level = operator_level(expr->op);
    if (level == LEVEL_NOT || level == LEVEL_PREFIX) {
        put(printer, level == LEVEL_NOT ? "NOT " : operator_spelling(expr->op));
        print_operand(printer, expr, 0);
    } else {
        print_operand(printer, expr, 0);
        put(printer, level == LEVEL_TEST ? " " : "");
        put(printer, operator_spelling(expr->op));
    }
}

static void put_gap(Printer *printer, bool is_broken)
{
    if (is_broken)
        new_line(printer);
    else
        put(printer, " ");
}

static void print_case(Printer *printer, const void *thing, bool is_broken)
{
    const Expr *expr = thing;
    put(printer, expr->has_subject ? "CASE " : "CASE");
    if (expr->has_subject)
        print_expr(printer, expr->operands[0]);
    printer->indent++;
    for (uint32_t i = expr->has_subject; i < expr->count; i++) {
        const bool is_then = (i - expr->has_subject) % 2, is_else = expr->has_else && i + 1 == expr->count;
        put_gap(printer, is_broken && !is_then);
        put(printer, is_else ? "ELSE " : is_then ? "THEN " : "WHEN ");
        print_expr(printer, expr->operands[i]);
    }
    printer->indent--;
    put_gap(printer, is_broken);
    put(printer, "END");
}

static void print_field(Printer *printer, const Expr *record, uint32_t index)
{
    put_name(printer, record->fields->columns.items[index].name);
    put(printer, " = ");
    print_expr(printer, record->operands[index]);
}

void print_fields(Printer *printer, const Expr *record, const char *separator)
{
    for (uint32_t i = 0; i < record->count; i++) {
        put(printer, i ? separator : "");
        print_field(printer, record, i);
    }
}

static void print_record(Printer *printer, const void *thing, bool is_broken)
{
    const Expr *record = thing;
    const uint32_t keys = record->fields->key.count;
    put(printer, "[");
    printer->indent++;
    for (uint32_t i = 0; i < record->count; i++) {
        if (i || is_broken)
            put_gap(printer, is_broken);
        print_field(printer, record, i);
        put(printer, i + 1 == keys ? "; |" : i + 1 < record->count ? ";" : "");
    }
    printer->indent--;
    if (is_broken)
        new_line(printer);
    put(printer, "]");
}

static void print_label(Printer *printer, const Expr *expr)
{
    if (expr->count) {
        print_expr(printer, expr->operands[0]);
        put(printer, " AS ");
    }
    put_name(printer, expr->path.name);
}

static void print_leaf(Printer *printer, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_UNREAD:
        put(printer, "TODO(syntax) /* ");
        put_inert(printer, expr->text);
        put(printer, " */");
        break;
    case EXPR_LITERAL: print_literal(printer, expr); break;
    case EXPR_NAME:
    case EXPR_DOT:
    case EXPR_STAR: print_unresolved(printer, expr); break;
    case EXPR_CALL:
    case EXPR_BUILTIN:
    case EXPR_FUNCTION: print_call(printer, expr); break;
    case EXPR_COLUMN: print_column(printer, expr); break;
    case EXPR_ROW: put_source(printer, &printer->sources->items[expr->column.source]); break;
    case EXPR_VARIABLE: print_variable(printer, expr->variable); break;
    case EXPR_HIDDEN:
        print_operand(printer, expr, 0);
        put(printer, ".");
        put(printer, hidden_column_name(expr->hidden));
        break;
    case EXPR_FIELD:
        print_operand(printer, expr, 0);
        put(printer, ".");
        put_name(printer, expr->field.name);
        break;
    case EXPR_INDEX:
    case EXPR_SEARCH:
        print_operand(printer, expr, 0);
        print_operands(printer, expr, 1, expr->kind == EXPR_INDEX ? "[" : "{",
                       expr->kind == EXPR_INDEX ? "]" : "}");
        break;
    case EXPR_UNARY: print_unary(printer, expr); break;
    case EXPR_IN:
        print_operand(printer, expr, 0);
        print_operands(printer, expr, 1, " IN (", ")");
        break;
    case EXPR_ASSIGN:
        print_expr(printer, expr->operands[0]);
        print_operands(printer, expr, 1, " := ", "");
        break;
    case EXPR_CASE: print_fitting(printer, print_case, expr); break;
    case EXPR_SEQUENCE: print_operands(printer, expr, 0, "(", expr->count == 1 ? ";)" : ")"); break;
    case EXPR_RECORD: print_fitting(printer, print_record, expr); break;
    case EXPR_NEW:
        put(printer, "new ");
        print_type(printer, expr->written);
        break;
    case EXPR_MAP: print_operands(printer, expr, 0, "map{", "}"); break;
    case EXPR_LIST: print_operands(printer, expr, 0, "[", "]"); break;
    case EXPR_LABEL: print_label(printer, expr); break;
    case EXPR_BINARY:
    case EXPR_CAST: g_assert_not_reached(); // links of a chain
    }
}

// `break_at` is the operator before which the outermost links start a new line, or OP_NONE.
static void print_chain(Printer *printer, const Expr *expr, Operator break_at)
{
    ExprChain chain;
    const Expr *first = expr_chain_init(&chain, expr);
    uint32_t broken = 0;
    for (uint32_t i = 0; i < chain.count; i++) {
        const Expr *link = chain.links[i];
        if (link->kind == EXPR_CAST && !link->is_implicit) {
            put(printer, "cast(");
            print_type(printer, link->written);
            put(printer, ", ");
        } else if (link->kind == EXPR_BINARY && needs_parentheses(printer, link, link->operands[0], false)) {
            put(printer, "(");
        }
        broken +=
            broken == i && break_at != OP_NONE && link->op == break_at && (i == 0 || !link->is_parenthesized);
    }
    print_leaf(printer, first);
    for (uint32_t i = chain.count; i-- > 0;) {
        const Expr *link = chain.links[i];
        if (link->kind == EXPR_CAST ? !link->is_implicit
                                    : needs_parentheses(printer, link, link->operands[0], false))
            put(printer, ")");
        if (link->kind == EXPR_CAST)
            continue;
        put_gap(printer, i < broken);
        put(printer, operator_spelling(link->op));
        put(printer, " ");
        print_operand(printer, link, 1);
    }
    expr_chain_finish(&chain);
}

void print_expr(Printer *printer, const Expr *expr)
{
    if (expr->kind == EXPR_BINARY || expr->kind == EXPR_CAST)
        print_chain(printer, expr, OP_NONE);
    else
        print_leaf(printer, expr);
}

static void print_condition_form(Printer *printer, const void *thing, bool is_broken)
{
    const Expr *expr = thing;
    printer->indent++;
    print_chain(printer, expr, is_broken ? expr->op : OP_NONE);
    printer->indent--;
}

void print_condition(Printer *printer, const Expr *expr)
{
    if (expr->op == OP_AND || expr->op == OP_OR)
        print_fitting(printer, print_condition_form, expr);
    else
        print_expr(printer, expr);
}
