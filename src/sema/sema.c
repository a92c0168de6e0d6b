#include "sema/sema.h"

#include "base/limits.h"
#include "sema/checker.h"

// A global may have the type of a stream that uses another global, so the globals' code is checked last.
static void resolve_model(Checker *checker)
{
    Project *project = checker->project;
    order_definitions(checker);
    FOR_EACH (declare, checker->declares) {
        ARRAY_PUSH(checker->arena, project->globals, (*declare)->block);
        declare_all(checker, (*declare)->block, VARIABLE_GLOBAL);
    }
    FOR_EACH (definition, project->definitions)
        if (as_element(*definition))
            check_element(checker, as_element(*definition));
    checker->context->subject = NULL;
    FOR_EACH (block, project->globals)
        check_declared(checker, *block);
}

static void check_name_lengths(Context *context, const Project *project)
{
    FOR_EACH (definition, project->definitions)
        if ((*definition)->name && (*definition)->name->length > LIMIT_NAME_BYTES)
            report(context, DIAG_LIMIT, (*definition)->pos, "the name is longer than %d bytes",
                   LIMIT_NAME_BYTES);
}

void sema_resolve(Context *context, Project *project)
{
    Checker checker = {.context = context, .arena = &context->arena, .project = project};
    check_name_lengths(context, project);
    if (project->dialect == DIALECT_ALERI)
        resolve_model(&checker);
    else
        resolve_ccl(&checker);
}
