// The walk that takes each statement to the rules for its kind.
#include "rules/judge.h"

#include "sema/sema.h"

void judge_report(const Judge *judge, DiagnosticCode code, Pos pos, const char *advice, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(judge->arena, format, arguments);
    va_end(arguments);
    report(judge->context, code, pos, "%s", message)->help = advice;
}

void require_hana(const Judge *judge, Pos pos, const char *what, const char *instead)
{
    if (judge->project->target != TARGET_HANA)
        judge_report(judge, DIAG_LATER_RELEASE, pos,
                     arena_format(judge->arena, "%s For a later release, pass --target hana.", instead),
                     "ESP 5.1 up to SP04 does not allow %s", what);
}

void require_constant(const Judge *judge, const Expr *expr, const char *what)
{
    if (expr && expr->type && expr->type->kind != TYPE_ERROR && !expr_is_constant(expr))
        report(judge->context, DIAG_NOT_CONSTANT, expr_start(expr), "%s must be constant", what);
}

bool is_outside(const Expr *value, int64_t least, int64_t most)
{
    value = expr_as_written(value);
    const Expr *digits = value->op == OP_NEGATE ? value->operands[0] : value;
    if (digits->kind != EXPR_LITERAL || !type_is_whole(digits->type))
        return false;
    const int64_t number = digits->literal.integer;
    return digits == value ? number < least || number > most : number > -least || number < -most;
}

static void check_element(const Judge *judge, const Element *element)
{
    check_map_columns(judge, element);
    check_kind(judge, element);
    check_retention(judge, element);
    if (element->flex)
        check_flex_handlers(judge, element);
    if (element->role == ROLE_ERRORS)
        check_error_stream(judge, element);
    if (element->selects.count > 1)
        check_union(judge, element);
    FOR_EACH (select, element->selects) {
        check_feeding(judge, element, select);
        if (select->matching)
            check_matching(judge, element, select);
        else if (select->joins.count)
            check_join(judge, element, select);
        if (select->grouping && !select->matching)
            check_aggregation(judge, element, select);
    }
}

static void check_definitions(Judge *judge, const Definitions *definitions, const Import *import);

// A second import of a file has been reported, and is not resolved.
static void check_import(Judge *judge, const Import *import)
{
    if (!import->project || name_map_get(&judge->imported, import->identity))
        return;
    name_map_set(judge->arena, &judge->imported, import->identity, import);
    check_definitions(judge, &import->project->definitions, import);
}

static void check_definition(Judge *judge, const Definition *definition)
{
    switch (definition->kind) {
    case DEFINITION_STORE: check_store_statement(judge, (const Store *)definition); break;
    case DEFINITION_ELEMENT: check_element(judge, (const Element *)definition); break;
    case DEFINITION_DECLARE: check_parameters(judge, ((const Declare *)definition)->block); break;
    case DEFINITION_LIBRARY: check_library(judge, (const Library *)definition); break;
    case DEFINITION_ADAPTER: check_attachment(judge, (const Adapter *)definition); break;
    case DEFINITION_START: check_start(judge, (const Start *)definition); break;
    case DEFINITION_SPLITTER: check_splitter_statement(judge, (const Splitter *)definition); break;
    case DEFINITION_MODULE: check_module_statement(judge, (const Module *)definition); break;
    case DEFINITION_LOAD: check_load_statement(judge, (const Load *)definition); break;
    case DEFINITION_IMPORT: check_import(judge, (const Import *)definition); break;
    case DEFINITION_PREDICTOR: require_hana(judge, definition->pos, "DECLARE MODEL", "Remove it."); break;
    case DEFINITION_SCHEMA:
    case DEFINITION_LOCATION: break;
    }
}

static void check_definitions(Judge *judge, const Definitions *definitions, const Import *import)
{
    FOR_EACH (entry, *definitions) {
        const Definition *definition = *entry;
        const Name *subject = judge->context->subject = subject_of(definition);
        const bool is_unfinished = definition->is_broken || (definition->origin && subject &&
                                                             name_map_get(&judge->unconverted, subject));
        if (is_unfinished)
            judge->has_broken_adapter |=
                definition->kind == DEFINITION_ADAPTER || definition->kind == DEFINITION_START;
        else if (check_placement(judge, definition, import))
            check_definition(judge, definition);
        arena_clear(&judge->context->scratch);
    }
}

void check_scope(Judge *judge)
{
    check_extensions(judge);
    check_definitions(judge, &judge->project->definitions, NULL);
    check_groups(judge);
    check_store_loops(judge);
    judge->context->subject = NULL;
}

void rules_check(Context *context, const Project *project)
{
    Judge judge = {.context = context, .arena = &context->arena, .project = project};
    FOR_EACH (entry, context->diagnostics)
        if ((*entry)->subject && diagnostic_gravity(*entry) >= GRAVITY_GAP)
            name_map_set(judge.arena, &judge.unconverted, (*entry)->subject, *entry);
    check_scope(&judge);
}
