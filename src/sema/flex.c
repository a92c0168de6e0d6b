// Checking a Flex: the variables that stand for its inputs, and its handlers.
#include "sema/checker.h"

static Variable *declare(Checker *checker, const Name *name, const char *suffix, Variable variable)
{
    variable.name =
        *suffix ? name_of(checker->context, arena_concat(checker->arena, name->text, suffix)) : name;
    Variable *declared = CLONE(checker->arena, Variable, &variable);
    scope_declare(checker, declared);
    ARRAY_PUSH(checker->arena, checker->element->flex->variables, declared);
    return declared;
}

static void declare_input(Checker *checker, const Source *input, uint32_t index)
{
    static const TypeKind kinds[] = {[VARIABLE_EVENT] = TYPE_RECORD,
                                     [VARIABLE_OLD] = TYPE_RECORD,
                                     [VARIABLE_STREAM] = TYPE_STREAM,
                                     [VARIABLE_ITERATOR] = TYPE_ITERATOR};
    const bool has_rows = !source_schema(input) || input->element->shape == SHAPE_WINDOW || input->keep;
    for (VariableRole role = VARIABLE_EVENT; role <= (has_rows ? VARIABLE_ITERATOR : VARIABLE_OLD); role++)
        declare(checker, input->name, variable_suffix(role),
                (Variable){.role = role,
                           .source = index,
                           .pos = input->pos,
                           .type = record_type(checker, kinds[role], source_schema(input))});
}

void declare_flex_names(Checker *checker, const Element *element)
{
    FOR_EACH (input, element->flex->inputs)
        check_keep(checker, input->keep, source_schema(input));
    if (element->shape == SHAPE_WINDOW) {
        const Variable rows = {.role = VARIABLE_OWN_ROWS,
                               .pos = element->base.pos,
                               .type = record_type(checker, TYPE_STREAM, element->schema)};
        Variable stream = rows;
        stream.role = VARIABLE_OWN_STREAM;
        stream.sibling = declare(checker, element->base.name, "", rows);
        declare(checker, element->base.name, variable_suffix(VARIABLE_OWN_STREAM), stream);
        if (element->flex->name && element->flex->name != element->base.name)
            declare(checker, element->flex->name, "", rows);
    }
    // An action sees the events of its pattern instead.
    if (element->stream_kind != STREAM_PATTERN)
        FOR_EACH (input, element->flex->inputs)
            declare_input(checker, input, ARRAY_INDEX(element->flex->inputs, input));
}

static void find_input(Checker *checker, const Flex *flex, NameRef *input, bool *is_handled)
{
    const Variable *event = name_map_get(&checker->variables, input->name);
    input->index = event && event->role == VARIABLE_EVENT ? event->source : NOT_FOUND;
    if (input->index == NOT_FOUND) {
        Suggestion suggestion = suggestion_for(checker->context, input->name->text);
        FOR_EACH (source, flex->inputs)
            suggestion_consider(&suggestion, source->name->text);
        suggestion_give(&suggestion, report(checker->context, DIAG_UNKNOWN_STREAM, input->pos,
                                            "'%s' is not an input of this Flex", input->name->text));
    } else if (is_handled[input->index]) {
        report(checker->context, DIAG_DUPLICATE, input->pos, "the input '%s' has a handler already",
               input->name->text);
    } else {
        is_handled[input->index] = true;
    }
}

void find_handlers_inputs(Checker *checker, Flex *flex)
{
    bool *is_handled = NEW_MANY(checker->arena, bool, flex->inputs.count);
    FOR_EACH (handler, flex->handlers)
        if (handler->kind == HANDLER_INPUT)
            find_input(checker, flex, &handler->input, is_handled);
}

void check_handlers(Checker *checker, Flex *flex)
{
    FOR_EACH (handler, flex->handlers) {
        const Scope scope = scope_enter(checker);
        checker->clause = (Clause){0};
        if (handler->kind == HANDLER_TIMER)
            handler->period = coerce(checker, check_expr(checker, handler->period), type_basic(TYPE_INTERVAL),
                                     "a timer's period");
        else if (handler->kind == HANDLER_PATTERN)
            check_pattern_rule(checker, flex, handler->rule);
        checker->clause = (Clause){0};
        check_stmt(checker, handler->body);
        scope_leave(checker, scope);
    }
}
