// What a name in an expression refers to.
#include "sema/checker.h"

#include "base/source.h"

static uint32_t find_source(const Checker *checker, const Name *label)
{
    const Sources *sources = checker->clause.sources;
    for (uint32_t i = 0; sources && i < sources->count; i++)
        if (source_label(&sources->items[i]) == label)
            return i;
    return NOT_FOUND;
}

static Expr *become_column(Checker *checker, Expr *expr, uint32_t source, uint32_t index)
{
    const Source *from = &checker->clause.sources->items[source];
    const Column *column = &source_schema(from)->columns.items[index];
    expr->kind = EXPR_COLUMN;
    expr->is_portable = true;
    expr->column.source = source;
    expr->column.index = index;
    expr->type = column->type;
    expr->is_never_null = column->is_key && !from->is_optional && from->element->shape != SHAPE_STREAM;
    return expr;
}

Expr *source_row(Checker *checker, Pos pos, uint32_t source)
{
    Expr *row = expr_new(checker->arena, EXPR_ROW, pos, 0, NULL);
    row->column.source = source;
    row->type = record_type(checker, TYPE_RECORD, source_schema(&checker->clause.sources->items[source]));
    return row;
}

// Aleri writes the hidden columns in lower case. Null if the name is none of them.
static Expr *hidden_column(Checker *checker, Expr *row, const Name *name)
{
    for (HiddenColumn column = 0; column < HIDDEN_COLUMN_COUNT; column++) {
        if (g_ascii_strcasecmp(name->text, hidden_column_name(column)) != 0)
            continue;
        Expr *expr = expr_new(checker->arena, EXPR_HIDDEN, row->pos, 1, &row);
        expr->hidden = column;
        expr->type = hidden_column_type(column);
        return expr;
    }
    return NULL;
}

// The sources that have a column of this name: how many, and the last of them.
static uint32_t count_owners(const Checker *checker, const Name *name, uint32_t *source, uint32_t *index)
{
    const Sources *sources = checker->clause.sources;
    uint32_t count = 0;
    for (uint32_t i = 0; sources && i < sources->count; i++) {
        const Schema *schema = source_schema(&sources->items[i]);
        const uint32_t found = schema ? schema_find(schema, name) : NOT_FOUND;
        if (found != NOT_FOUND) {
            *source = i;
            *index = found;
            count++;
        }
    }
    return count;
}

static Expr *report_unknown_name(Checker *checker, Expr *expr, const Name *name)
{
    const Sources none = {0}, *sources = checker->clause.sources ? checker->clause.sources : &none;
    Suggestion suggestion = suggestion_for(checker->context, name->text);
    FOR_EACH (source, *sources) {
        const Schema *schema = source_schema(source);
        if (!schema && expr->kind == EXPR_NAME)
            return mark_faulty(expr); // it may be a column of that source
        suggestion_consider(&suggestion, source_label(source)->text);
        for (uint32_t i = 0; expr->kind == EXPR_NAME && i < schema->columns.count; i++)
            if (!suggestion_consider(&suggestion, schema->columns.items[i].name->text))
                break;
    }
    suggest_from_map(&suggestion, &checker->variables);
    const bool is_element = name_map_get(&checker->project->by_name, name);
    suggestion_give(&suggestion,
                    report(checker->context, DIAG_UNKNOWN_NAME, expr->pos,
                           is_element ? "'%s' is not an input that can be named here" : "'%s' is not defined",
                           name->text));
    return mark_faulty(expr);
}

static Expr *use_variable(Checker *checker, Pos pos, Variable *variable)
{
    variable->is_used_early |= pos < variable->pos;
    variable_type(checker, variable);
    Expr *expr = expr_variable(checker->arena, pos, variable);
    if (variable->role != VARIABLE_TYPEDEF)
        return expr;
    report(checker->context, DIAG_TYPE_MISMATCH, pos, "'%s' is a type, not a value", variable->name->text);
    return mark_faulty(expr);
}

// A variable, else a column of just one source, else a source's row, else `rank` without its parentheses.
Expr *check_name(Checker *checker, Expr *expr)
{
    const Name *name = expr->path.name;
    uint32_t source = 0, index = 0;
    const uint32_t owners = count_owners(checker, name, &source, &index);
    Variable *variable = name_map_get(&checker->variables, name);
    if (variable && owners)
        report(checker->context, DIAG_HIDDEN_COLUMN, expr->pos,
               "'%s' is read as the variable, but an input has a column of that name", name->text);
    if (variable)
        return use_variable(checker, expr->pos, variable);
    if (owners == 1)
        return become_column(checker, expr, source, index);
    if (owners > 1) {
        Diagnostic *diagnostic = report(checker->context, DIAG_UNKNOWN_NAME, expr->pos,
                                        "several inputs have a column '%s'", name->text);
        diagnostic_advise(checker->context, diagnostic, "Say which, as in %s.%s.",
                          source_label(&checker->clause.sources->items[source])->text, name->text);
        return mark_faulty(expr);
    }
    if ((source = find_source(checker, name)) != NOT_FOUND)
        return source_row(checker, expr->pos, source);
    if (name->keyword == KW_RANK) {
        expr->kind = EXPR_CALL;
        return check_call(checker, expr);
    }
    const bool has_one_source = checker->clause.sources && checker->clause.sources->count == 1;
    Expr *hidden = has_one_source ? hidden_column(checker, source_row(checker, expr->pos, 0), name) : NULL;
    return hidden ? hidden : report_unknown_name(checker, expr, name);
}

Expr *check_dot(Checker *checker, Expr *expr)
{
    const Name *qualifier = expr->path.qualifier;
    NameRef column = {expr->path.name, expr->pos + qualifier->length + 1, NOT_FOUND};
    const uint32_t source = find_source(checker, qualifier);
    if (source == NOT_FOUND) {
        Variable *variable = name_map_get(&checker->variables, qualifier);
        if (!variable)
            return report_unknown_name(checker, expr, qualifier);
        Expr *field = expr_new(checker->arena, EXPR_FIELD, expr->pos, 1,
                               (Expr *[]){use_variable(checker, expr->pos, variable)});
        field->field = column;
        return check_field(checker, field);
    }
    const Schema *schema = source_schema(&checker->clause.sources->items[source]);
    const uint32_t index = schema ? schema_find(schema, column.name) : NOT_FOUND;
    if (index != NOT_FOUND)
        return become_column(checker, expr, source, index);
    Expr *hidden =
        schema ? hidden_column(checker, source_row(checker, expr->pos, source), column.name) : NULL;
    if (hidden)
        return hidden;
    // A column of a join's constraints is written bare, and the reader has supplied the qualifier.
    if (strncmp(source_text_at(checker->context, expr->pos), qualifier->text, qualifier->length) != 0)
        column.pos = expr->pos;
    resolve_column(checker, &column, schema, qualifier->text);
    return mark_faulty(expr);
}

Expr *check_field(Checker *checker, Expr *expr)
{
    Expr *owner = expr->operands[0];
    if (is_faulty(owner))
        return mark_faulty(expr);
    if (owner->type->kind != TYPE_RECORD && owner->type->kind != TYPE_CACHE) {
        report(checker->context, DIAG_TYPE_MISMATCH, expr->pos, "a value of type %s has no fields",
               describe(checker, owner->type));
        return mark_faulty(expr);
    }
    const Schema *schema = owner->type->schema;
    Expr *hidden = owner->type->kind == TYPE_RECORD && schema_find(schema, expr->field.name) == NOT_FOUND
                       ? hidden_column(checker, owner, expr->field.name)
                       : NULL;
    if (hidden)
        return hidden;
    if (owner->type->kind == TYPE_CACHE) {
        checker->cache_use = expr;
        if (!checker->is_in_aggregate)
            report(checker->context, DIAG_AGGREGATE, expr->pos,
                   "a column of an event cache can be used only inside an aggregate function");
    }
    if (!resolve_column(checker, &expr->field, schema,
                        owner->kind == EXPR_VARIABLE ? owner->variable->name->text : "the record"))
        return mark_faulty(expr);
    expr->type = schema->columns.items[expr->field.index].type;
    return expr;
}
