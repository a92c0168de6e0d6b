#include "sema/sema.h"

#include "sema/checker.h"

void sema_resolve(Context *context, Project *project)
{
    Checker checker = {.context = context, .arena = &context->arena, .project = project};
    order_definitions(&checker);
    // A global may have the type of a stream that uses another global, so their code is checked last.
    FOR_EACH (declare, checker.declares)
        declare_all(&checker, (*declare)->block, VARIABLE_GLOBAL);
    FOR_EACH (definition, project->definitions)
        if (as_element(*definition))
            check_element(&checker, as_element(*definition));
    context->subject = NULL;
    FOR_EACH (declare, checker.declares)
        check_declared(&checker, (*declare)->block);
}
