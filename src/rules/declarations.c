// Parameters, libraries, and what this tool has but ESP has not.
#include "rules/judge.h"

// An unknown type has been reported.
static bool is_basic(const Type *type)
{
    return !type || type->kind == TYPE_ERROR || type_is_scalar(type);
}

void check_parameters(const Judge *judge, const Stmt *block)
{
    FOR_EACH (stmt, block->block.statements) {
        if ((*stmt)->kind != STMT_VARIABLES)
            continue;
        FOR_EACH (declarator, (*stmt)->declarators) {
            const Variable *variable = declarator->variable;
            if (variable->role != VARIABLE_PARAMETER)
                continue;
            if (!is_basic(variable->type))
                judge_report(judge, DIAG_TYPE_MISMATCH, variable->pos,
                             "Remove PARAMETER, to make it a variable.", "a parameter can't be of type %s",
                             type_describe(judge->arena, variable->type, DIALECT_CCL));
            else
                require_constant(judge, declarator->initial, "a parameter's default");
        }
    }
}

static void check_library_type(const Judge *judge, const Library *library, const Type *type, Pos pos)
{
    if (!type || type->kind == TYPE_ERROR)
        return;
    const bool is_java_type = type_is_whole(type) || type->kind == TYPE_FLOAT || type->kind == TYPE_STRING;
    if (library->is_java ? !is_java_type : !type_is_scalar(type))
        judge_report(judge, DIAG_LIBRARY_TYPE, pos,
                     library->is_java ? "Use integer, long, float or string." : "Pass single values.",
                     "a %s function can't take or give %s", library->is_java ? "Java" : "C",
                     type_describe(judge->arena, type, DIALECT_CCL));
}

void check_library(const Judge *judge, const Library *library)
{
    FOR_EACH (entry, library->functions) {
        const Function *function = *entry;
        const Pos pos = function->pos ? function->pos : library->base.pos;
        check_library_type(judge, library, function->result, pos);
        FOR_EACH (parameter, function->parameters)
            check_library_type(judge, library, (*parameter)->type,
                               (*parameter)->pos ? (*parameter)->pos : pos);
    }
}

static const Column *find_map_column(const Schema *schema)
{
    for (uint32_t i = 0; schema && i < schema->columns.count; i++)
        if (type_is_map_like(schema->columns.items[i].type))
            return &schema->columns.items[i];
    return NULL;
}

// Once for each definition.
void check_extensions(Judge *judge)
{
    FOR_EACH (use, judge->project->extensions) {
        judge->context->subject = use->subject;
        report(judge->context, DIAG_NOT_IN_ESP, use->pos, "ESP has no %s", use->what);
        if (use->subject)
            name_map_set(judge->arena, &judge->extended, use->subject, use);
    }
}

void check_map_columns(const Judge *judge, const Element *element)
{
    const Column *column = find_map_column(element->schema);
    const Name *subject = judge->context->subject;
    if (!column || !subject || name_map_get(&judge->extended, subject) ||
        diagnostic_was_reported(judge->context, DIAG_NOT_IN_ESP))
        return;
    const bool is_own = column->pos >= element->base.pos && column->pos < element->base.end;
    report(judge->context, DIAG_NOT_IN_ESP, is_own ? column->pos : element->base.pos,
           "ESP has no columns that hold maps");
}
