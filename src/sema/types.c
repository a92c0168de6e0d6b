// From types as they are written to the types that they mean.
#include "sema/checker.h"

#include "base/limits.h"

const Type *record_type(Checker *checker, TypeKind kind, const Schema *schema)
{
    return schema ? type_new(checker->arena, (Type){.kind = kind, .schema = schema}) : type_basic(TYPE_ERROR);
}

void report_duplicate_columns(Checker *checker, const Schema *schema)
{
    FOR_EACH (column, schema->columns)
        if (column->name && schema_find(schema, column->name) != ARRAY_INDEX(schema->columns, column))
            report(checker->context, DIAG_DUPLICATE, column->pos, "there are two columns called '%s'",
                   column->name->text);
}

bool resolve_column(Checker *checker, NameRef *reference, const Schema *schema, const char *owner)
{
    reference->index = schema ? schema_find(schema, reference->name) : NOT_FOUND;
    if (reference->index != NOT_FOUND || !schema)
        return schema != NULL;
    Suggestion suggestion = suggestion_for(checker->context, reference->name->text);
    FOR_EACH (column, schema->columns)
        if (column->name && !suggestion_consider(&suggestion, column->name->text))
            break;
    suggestion_give(&suggestion, report(checker->context, DIAG_UNKNOWN_COLUMN, reference->pos,
                                        "'%s' has no column '%s'", owner, reference->name->text));
    return false;
}

static const Type *resolve_named(Checker *checker, const Type *written)
{
    Variable *variable = name_map_get(&checker->variables, written->name);
    if (variable && variable->role == VARIABLE_TYPEDEF) {
        variable->is_used_early |= written->pos < variable->pos;
        return variable_type(checker, variable);
    }
    Suggestion suggestion = suggestion_for(checker->context, written->name->text);
    for (TypeKind kind = TYPE_INTEGER; kind <= TYPE_STRING; kind++)
        suggestion_consider(&suggestion, type_kind_name(kind, checker->project->dialect));
    suggestion_give(&suggestion, report(checker->context, DIAG_UNKNOWN_TYPE, written->pos,
                                        "there is no type '%s'", written->name->text));
    return type_basic(TYPE_ERROR);
}

// Null unless the operand names an element or a column of one, and nothing nearer.
static const Type *type_of_element(Checker *checker, const Expr *operand)
{
    if (operand->kind != EXPR_NAME && operand->kind != EXPR_DOT)
        return NULL;
    const Name *name = operand->kind == EXPR_DOT ? operand->path.qualifier : operand->path.name;
    const Element *element =
        name_map_get(&checker->variables, name) ? NULL : name_map_get(&checker->project->by_name, name);
    if (!element)
        return NULL;
    const Schema *schema = element->schema ? element->schema : element->declared;
    if (!schema && !element->base.is_broken)
        report(checker->context, DIAG_UNKNOWN_TYPE, operand->pos,
               "the columns of '%s' are not known yet: define it before this", name->text);
    if (operand->kind == EXPR_NAME)
        return record_type(checker, TYPE_RECORD, schema);
    NameRef column = {operand->path.name, operand->pos, NOT_FOUND};
    return resolve_column(checker, &column, schema, name->text) ? schema->columns.items[column.index].type
                                                                : type_basic(TYPE_ERROR);
}

static const Type *resolve_typeof(Checker *checker, struct TypeOf *of)
{
    const Type *type = type_of_element(checker, of->operand);
    if (!type) {
        of->operand = check_expr(checker, of->operand);
        type = of->operand->type;
    }
    const Variable *variable = of->operand->kind == EXPR_VARIABLE ? of->operand->variable : NULL;
    if (type->kind == TYPE_STREAM && variable && variable->role >= VARIABLE_OWN_ROWS)
        type = record_type(checker, TYPE_RECORD, type->schema);
    // Migration moves and splits elements. Only a variable or a Flex's input is sure to be in reach after it.
    const bool is_in_reach = variable && variable->role < VARIABLE_OWN_ROWS;
    if (checker_is_aleri(checker) && !is_in_reach && (type->kind == TYPE_RECORD || type_is_scalar(type)))
        of->spelled_out = type;
    return type;
}

static const Type *resolve_record(Checker *checker, const Type *written)
{
    Columns fields = written->schema->columns;
    ARRAY_UNSHARE(checker->arena, fields);
    FOR_EACH (field, fields) {
        field->type = resolve_type(checker, field->type);
        if (!type_is_scalar(field->type) && !type_is_map_like(field->type) &&
            field->type->kind != TYPE_ERROR) {
            report(checker->context, DIAG_TYPE_MISMATCH, field->pos, "a record's field can't be a %s",
                   describe(checker, field->type));
            field->type = type_basic(TYPE_ERROR);
        }
    }
    report_duplicate_columns(checker, written->schema);
    return record_type(checker, TYPE_RECORD, schema_new(checker->arena, fields));
}

static const Source *find_cached_input(Checker *checker, NameRef *input)
{
    const Sources *inputs = checker->element ? element_sources(checker->element, 0) : NULL;
    for (input->index = 0; inputs && input->index < inputs->count; input->index++)
        if (source_label(&inputs->items[input->index]) == input->name)
            return &inputs->items[input->index];
    input->index = NOT_FOUND;
    report(checker->context, DIAG_UNKNOWN_STREAM, input->pos,
           "an event cache needs an input of its own stream, and '%s' is none", input->name->text);
    return NULL;
}

// A limit is one token, so a fraction can't be given the cast that it would get elsewhere.
static Expr *check_cache_limit(Checker *checker, Expr *written)
{
    Expr *limit = check_expr(checker, written);
    if (!type_is_number(limit->type) || type_is_whole(limit->type))
        return coerce(checker, limit, type_basic(TYPE_LONG), "a cache's limit");
    report(checker->context, DIAG_TYPE_MISMATCH, expr_start(limit), "a cache's limit must be a whole number");
    return limit;
}

static const Type *resolve_cache(Checker *checker, const Type *written)
{
    Cache *cache = written->cache;
    const Source *input = find_cached_input(checker, &cache->input);
    const Schema *schema = input ? source_schema(input) : NULL;
    FOR_EACH (column, cache->bucket)
        resolve_column(checker, column, schema, cache->input.name->text);
    FOR_EACH (order, cache->order)
        resolve_column(checker, &order->column, schema, cache->input.name->text);
    Expr **const limits[] = {&cache->event_limit, &cache->second_limit};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (*limits[i])
            *limits[i] = check_cache_limit(checker, *limits[i]);
    return schema ? type_new(checker->arena, (Type){.kind = TYPE_CACHE, .schema = schema, .cache = cache})
                  : type_basic(TYPE_ERROR);
}

const Type *resolve_type(Checker *checker, const Type *written)
{
    if (written->kind == TYPE_NAMED)
        return resolve_named(checker, written);
    if (written->kind == TYPE_TYPEOF)
        return resolve_typeof(checker, written->of);
    if (written->kind == TYPE_RECORD)
        return resolve_record(checker, written);
    if (written->kind == TYPE_CACHE)
        return resolve_cache(checker, written);
    if (!written->value)
        return written;
    const Type *key = written->key ? resolve_type(checker, written->key) : NULL,
               *value = resolve_type(checker, written->value);
    if (value->kind == TYPE_ERROR || (key && key->kind == TYPE_ERROR))
        return type_basic(TYPE_ERROR);
    const unsigned depth = 1U + MAX(value->depth, key ? key->depth : 0);
    if (depth <= LIMIT_NESTING)
        return type_new(checker->arena,
                        (Type){.kind = written->kind, .key = key, .value = value, .depth = (uint8_t)depth});
    report(checker->context, DIAG_LIMIT, written->pos, "the type is nested more than %d deep", LIMIT_NESTING);
    return type_basic(TYPE_ERROR);
}

// A global's type is resolved when it is first needed, which may be inside an element. It must not see that
// element's names, so they are put aside meanwhile.
static const Type *resolve_in_own_scope(Checker *checker, const Type *written, uint32_t binding, Pos pos)
{
    if (++checker->pending_types > LIMIT_NESTING) {
        report(checker->context, DIAG_LIMIT, pos, "types depend on each other more than %d deep",
               LIMIT_NESTING);
        checker->pending_types--;
        return type_basic(TYPE_ERROR);
    }
    const bool is_global = binding < checker->global_bindings;
    Checker outer = *checker;
    outer.variables = checker->globals;
    outer.element = NULL;
    outer.clause = (Clause){.name = "a type"};
    const Type *type = resolve_type(is_global ? &outer : checker, written);
    checker->pending_types--;
    return type;
}

static const Type *resolve_once(Checker *checker, const Type **resolved, const Type *written,
                                uint32_t binding, Pos pos)
{
    if (*resolved == written &&
        (written->kind == TYPE_NAMED || written->kind == TYPE_TYPEOF || written->value)) {
        report(checker->context, DIAG_UNKNOWN_TYPE, pos, "this type is defined by itself");
        return type_basic(TYPE_ERROR);
    }
    if (!*resolved) {
        *resolved = written; // marks the work as under way
        *resolved = resolve_in_own_scope(checker, written, binding, pos);
    }
    return *resolved;
}

const Type *variable_type(Checker *checker, Variable *variable)
{
    if (variable->sibling && !variable->type)
        variable->type = variable_type(checker, variable->sibling);
    return resolve_once(checker, &variable->type, variable->written, variable->binding, variable->pos);
}

const Type *function_result(Checker *checker, Function *function)
{
    FOR_EACH (parameter, function->parameters)
        resolve_once(checker, &(*parameter)->type, (*parameter)->written, function->binding,
                     (*parameter)->pos);
    return resolve_once(checker, &function->result, function->written, function->binding, function->pos);
}
