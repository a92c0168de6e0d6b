#include "validate/pairing.h"

typedef struct Matcher {
    Context *context;
    const NameMap *spellings;
} Matcher;

Diagnostic *report_pair(Context *context, DiagnosticCode code, const Pair *pair, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Definition *stream = &pair->elements[SIDE_MODEL]->base;
    context->subject = stream->name;
    Diagnostic *diagnostic = report(context, code, stream->pos, "%s", message);
    context->subject = NULL;
    diagnostic->other_pos = pair->elements[SIDE_CCL] ? pair->elements[SIDE_CCL]->base.pos : 0;
    return diagnostic;
}

static const Name *spelt(const Matcher *matcher, const Name *name)
{
    const Name *spelling = name_map_get(matcher->spellings, name);
    return spelling ? spelling : name;
}

// Each of these three gives null where the two agree, and otherwise says how they don't.
static const char *compare_columns(const Matcher *matcher, const Schema *model, const Schema *ccl)
{
    Arena *arena = &matcher->context->arena;
    for (uint32_t i = 0; i < MIN(model->columns.count, ccl->columns.count); i++) {
        const Column *a = &model->columns.items[i], *b = &ccl->columns.items[i];
        if (spelt(matcher, a->name) != b->name)
            return arena_format(arena, "column %u is '%s' in the model, and '%s' in the CCL", i + 1,
                                a->name->text, b->name->text);
        if (!type_equal(a->type, b->type))
            return arena_format(arena, "'%s' is %s in the model, and %s in the CCL", a->name->text,
                                type_describe(arena, a->type, DIALECT_CCL),
                                type_describe(arena, b->type, DIALECT_CCL));
    }
    return model->columns.count == ccl->columns.count
               ? NULL
               : arena_format(arena, "the model has %u columns, and the CCL %u", model->columns.count,
                              ccl->columns.count);
}

static const char *compare_kinds(const Element *model, const Element *ccl)
{
    if (model->shape == SHAPE_WINDOW && ccl->shape != SHAPE_WINDOW)
        return "it holds rows in the model, and none in the CCL";
    return model->shape == SHAPE_DELTA && !ccl->schema->key.count
               ? "it passes updates and deletes on in the model, and not in the CCL"
               : NULL;
}

static const char *compare_keys(const Matcher *matcher, const Element *model, const Element *ccl)
{
    Arena *arena = &matcher->context->arena;
    for (uint32_t i = 0; model->shape != SHAPE_STREAM && i < model->schema->columns.count; i++)
        if (model->schema->columns.items[i].is_key != ccl->schema->columns.items[i].is_key)
            return arena_format(arena, "its key is (%s) in the model, and (%s) in the CCL",
                                schema_list_columns(arena, model->schema, model->schema->key),
                                schema_list_columns(arena, ccl->schema, ccl->schema->key));
    return NULL;
}

// The one input that an element is, or is made from; null if there are several.
static const Element *find_entrance(const Element *element)
{
    while (element && element->visibility != VISIBILITY_INPUT) {
        const Element *only = NULL;
        const Sources *sources;
        for (uint32_t list = 0; (sources = element_sources(element, list)); list++) {
            FOR_EACH (source, *sources) {
                if (only && source->element != only)
                    return NULL;
                only = source->element;
            }
        }
        element = only;
    }
    return element;
}

static const char *compare_shapes(const Matcher *matcher, Pair *pair)
{
    const Element *model = pair->elements[SIDE_MODEL], *ccl = pair->elements[SIDE_CCL];
    const char *fault = compare_columns(matcher, model->schema, ccl->schema);
    fault = fault ? fault : compare_kinds(model, ccl);
    fault = fault ? fault : compare_keys(matcher, model, ccl);
    if (fault || model->visibility != VISIBILITY_INPUT)
        return fault;
    const Element *entrance = find_entrance(ccl);
    if (!entrance)
        return "it is a source in the model, and in the CCL it is not made from one input";
    fault = compare_columns(matcher, model->schema, entrance->schema);
    pair->entrance = fault ? NULL : entrance;
    return fault ? arena_format(&matcher->context->arena, "in its input '%s', %s", entrance->base.name->text,
                                fault)
                 : NULL;
}

static void compare_pair(const Matcher *matcher, Pair *pair)
{
    const Element *model = pair->elements[SIDE_MODEL], *ccl = pair->elements[SIDE_CCL];
    const char *name = model->base.name->text, *fault = ccl ? compare_shapes(matcher, pair) : NULL;
    pair->is_comparable = ccl && !fault;
    // What reads a derived stream that is only missing or hidden may still be right.
    pair->is_different = fault || (!ccl && model->visibility == VISIBILITY_INPUT);
    if (!ccl)
        report_pair(matcher->context, DIAG_ELEMENT_MISSING, pair, "the CCL has no '%s'",
                    spelt(matcher, model->base.name)->text);
    else if (fault && !pair->follows_difference)
        report_pair(matcher->context, DIAG_SHAPE_DIFFERS, pair, "'%s' differs: %s", name, fault);
    else if (ccl->visibility == VISIBILITY_LOCAL)
        report_pair(matcher->context, DIAG_ELEMENT_MISSING, pair,
                    "'%s' is LOCAL in the CCL, so subscribers can't see it", name);
}

static void connect_to_inputs(Arena *arena, const Pairing *pairing, Pair *pair)
{
    const Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(pair->elements[SIDE_MODEL], list)); list++) {
        FOR_EACH (source, *sources) {
            Pair *input = name_map_get(&pairing->by_name, source->name);
            ARRAY_PUSH(arena, input->readers, pair);
            pair->follows_difference |= input->is_different || input->follows_difference;
        }
    }
}

Pairing pair_elements(Context *context, const Project *model, const Project *project,
                      const NameMap *spellings)
{
    const Matcher matcher = {context, spellings};
    Pairing pairing = {{model, project},
                       {NEW_MANY(&context->arena, Pair, model->elements.count), 0, model->elements.count}};
    FOR_EACH (element, model->elements) {
        const Name *name = (*element)->base.name;
        Pair *pair = &pairing.pairs.items[pairing.pairs.count++];
        *pair = (Pair){{*element, name_map_get(&project->by_name, spelt(&matcher, name))}};
        name_map_set(&context->arena, &pairing.by_name, name, pair);
        connect_to_inputs(&context->arena, &pairing, pair);
        compare_pair(&matcher, pair);
    }
    return pairing;
}
