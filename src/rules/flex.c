// The handlers of a Flex.
#include "rules/judge.h"

static void check_order(const Judge *judge, const Handlers *handlers)
{
    for (uint32_t i = 1; i < handlers->count; i++) {
        const HandlerKind before = handlers->items[i - 1].kind, kind = handlers->items[i].kind;
        if (kind < before || (kind == before && kind != HANDLER_INPUT))
            judge_report(
                judge, DIAG_DOUBTFUL, handlers->items[i].pos,
                "Write the inputs' handlers, then at most one each of EVERY, ON START TRANSACTION and "
                "ON END TRANSACTION.",
                "ESP's grammar has no place for this handler here");
    }
}

void check_flex_handlers(const Judge *judge, const Element *element)
{
    const Flex *flex = element->flex;
    check_order(judge, &flex->handlers);
    bool *is_handled = NEW_MANY(judge->arena, bool, flex->inputs.count);
    FOR_EACH (handler, flex->handlers) {
        if (handler->kind != HANDLER_INPUT)
            continue;
        // A misspelt handler is reported already, and is likely to be the one that is missing.
        if (handler->input.index >= flex->inputs.count)
            return;
        is_handled[handler->input.index] = true;
    }
    FOR_EACH (input, flex->inputs)
        if (input->element && !is_handled[ARRAY_INDEX(flex->inputs, input)])
            judge_report(judge, DIAG_NO_HANDLER, input->pos,
                         arena_format(judge->arena, "Add 'ON %s { };'.", input->name->text),
                         "the input '%s' has no handler", input->name->text);
}
