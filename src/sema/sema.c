#include "sema/sema.h"

#include "sema/checker.h"

static Stmt *global_block(const Definition *definition)
{
    const Declare *declare = DEFINITION_AS(Declare, DEFINITION_DECLARE, definition);
    return declare ? declare->block : NULL;
}

void sema_resolve(Context *context, Project *project)
{
    Checker checker = {.context = context, .arena = &context->arena, .project = project};
    order_definitions(&checker);
    // A global may have the type of a stream that uses another global, so their code is checked last.
    FOR_EACH (definition, project->definitions)
        declare_all(&checker, global_block(*definition), VARIABLE_GLOBAL);
    FOR_EACH (definition, project->definitions)
        if (as_element(*definition))
            check_element(&checker, as_element(*definition));
    context->subject = NULL;
    FOR_EACH (definition, project->definitions)
        check_declared(&checker, global_block(*definition));
}
