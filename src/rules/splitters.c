// Splitters and error streams.
#include "rules/judge.h"

void check_splitter_statement(const Judge *judge, const Splitter *splitter)
{
    const Source *source = splitter->select.sources.items;
    check_source_retention(judge, source);
    // The targets are then delta streams.
    if (sound_source(source) && source->element->shape != SHAPE_STREAM) {
        check_determinism(judge, &splitter->select);
        FOR_EACH (branch, splitter->branches)
            check_determinism(judge, &(Select){.where = branch->condition});
    }
}

void check_error_stream(const Judge *judge, const Element *element)
{
    FOR_EACH (source, element->clauses->watched)
        if (source->element && source->element->role == ROLE_ERRORS)
            report(judge->context, DIAG_ERROR_STREAM, source->pos, "'%s' is an error stream itself",
                   source->name->text);
}
