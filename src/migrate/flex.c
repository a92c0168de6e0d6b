// Flex operators: a name, and a handler for every input.
#include "migrate/migration.h"

const Name *numbered_name(Migration *migration, const char *suffix)
{
    return fresh_name(migration, arena_format(migration->arena, "Ccl_%u_", ++migration->numbered_names),
                      suffix);
}

// ESP wants the inputs' handlers first, and one for each.
static void complete_handlers(Migration *migration, Flex *flex)
{
    bool *is_handled = NEW_MANY(migration->arena, bool, flex->inputs.count);
    Handlers handlers = {0};
    FOR_EACH (handler, flex->handlers) {
        if (handler->kind != HANDLER_INPUT)
            continue;
        if (handler->input.index != NOT_FOUND) {
            is_handled[handler->input.index] = true;
            handler->input.name = flex->inputs.items[handler->input.index].name;
        }
        ARRAY_PUSH(migration->arena, handlers, *handler);
    }
    FOR_EACH (input, flex->inputs)
        if (!is_handled[ARRAY_INDEX(flex->inputs, input)])
            ARRAY_PUSH(migration->arena, handlers,
                       input_handler(&flex->inputs, ARRAY_INDEX(flex->inputs, input),
                                     stmt_block(migration->arena, input->pos, 0, NULL)));
    FOR_EACH (handler, flex->handlers)
        if (handler->kind != HANDLER_INPUT)
            ARRAY_PUSH(migration->arena, handlers, *handler);
    flex->handlers = handlers;
}

void complete_flex(Migration *migration, Element *element)
{
    if (!element->flex || element->flex->name)
        return;
    element->flex->name = numbered_name(migration, written_as(migration, element->base.name));
    complete_handlers(migration, element->flex);
}

Handler input_handler(const Sources *inputs, uint32_t index, Stmt *body)
{
    const Source *input = &inputs->items[index];
    return (Handler){
        .kind = HANDLER_INPUT, .pos = input->pos, .input = {input->name, input->pos, index}, .body = body};
}

Expr *input_event(Migration *migration, const Sources *inputs, uint32_t index)
{
    const Source *input = &inputs->items[index];
    const Type *row = type_new(migration->arena, (Type){.kind = TYPE_RECORD, .schema = source_schema(input)});
    const Variable event = {.name = input->name, .type = row, .role = VARIABLE_EVENT, .source = index};
    return expr_variable(migration->arena, input->pos, CLONE(migration->arena, Variable, &event));
}
