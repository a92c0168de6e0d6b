// Finding what each element reads, and putting a model in the order that CCL requires: defined before use.
#include "sema/checker.h"

static void enter_names(Checker *checker)
{
    name_map_reserve(checker->arena, &checker->project->by_name, checker->project->definitions.count);
    ARRAY_RESERVE(checker->arena, checker->project->elements, checker->project->definitions.count);
    FOR_EACH (entry, checker->project->definitions) {
        Definition *definition = *entry;
        if (definition->kind == DEFINITION_DECLARE)
            ARRAY_PUSH(checker->arena, checker->declares, (Declare *)definition);
        NameMap *map = definition->kind == DEFINITION_STORE     ? &checker->stores
                       : definition->kind == DEFINITION_ELEMENT ? &checker->project->by_name
                                                                : NULL;
        if (!map || !definition->name)
            continue;
        if (!name_map_get(map, definition->name)) {
            name_map_set(checker->arena, map, definition->name, definition);
            continue;
        }
        checker->context->subject = definition->name;
        report(checker->context, DIAG_DUPLICATE, definition->pos, "'%s' is defined twice",
               definition->name->text);
        definition->is_broken = true;
    }
}

static void report_unknown(Checker *checker, DiagnosticCode code, const char *what, const Name *name, Pos pos,
                           const NameMap *known)
{
    Suggestion suggestion = suggestion_for(checker->context, name->text);
    suggest_from_map(&suggestion, known);
    suggestion_give(&suggestion,
                    report(checker->context, code, pos, "there is no %s '%s'", what, name->text));
}

static void find_inputs(Checker *checker, Element *element)
{
    checker->context->subject = element->base.name;
    const NameRef store = element->store_name;
    Store *found = store.name ? name_map_get(&checker->stores, store.name) : NULL;
    element->store = found;
    if (found)
        found->user_count++;
    else if (store.name)
        report_unknown(checker, DIAG_UNKNOWN_STORE, "store", store.name, store.pos, &checker->stores);
    Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        FOR_EACH (source, *sources)
            if (!(source->element = name_map_get(&checker->project->by_name, source->name)))
                report_unknown(checker, DIAG_UNKNOWN_STREAM, "stream", source->name, source->pos,
                               &checker->project->by_name);
}

// An element whose inputs are being placed, and how far that has come.
typedef struct Visit {
    Element *element;
    uint32_t list, source;
} Visit;

typedef struct Sorter {
    Checker *checker;
    ARRAY(Visit) path;
    Definitions sorted;
} Sorter;

static Source *next_input(Visit *visit)
{
    for (Sources *sources; (sources = element_sources(visit->element, visit->list));
         visit->list++, visit->source = 0)
        if (visit->source < sources->count)
            return &sources->items[visit->source++];
    return NULL;
}

// Names the cycle in the direction of its data, and cuts it at the input that closes it.
static void report_cycle(Sorter *sorter, Source *closing)
{
    enum { MOST_NAMED = 20 };
    g_autoptr(GString) cycle = g_string_new(closing->name->text);
    const Visit *visit = &ARRAY_LAST(sorter->path);
    sorter->checker->context->subject = visit->element->base.name;
    for (int named = 0; visit->element != closing->element && named < MOST_NAMED; visit--, named++)
        g_string_append_printf(cycle, " -> %s", visit->element->base.name->text);
    report(sorter->checker->context, DIAG_CYCLE, closing->pos,
           "streams feed each other in a circle: %s%s -> %s", cycle->str,
           visit->element == closing->element ? "" : " -> ...", closing->name->text);
    closing->element = NULL;
}

static void enter(Sorter *sorter, Element *element)
{
    find_inputs(sorter->checker, element);
    element->base.placement = PLACEMENT_STARTED;
    ARRAY_PUSH(sorter->checker->arena, sorter->path, (Visit){.element = element});
}

static void emit(Sorter *sorter, Definition *definition)
{
    if (definition->placement != PLACEMENT_DONE)
        ARRAY_PUSH(sorter->checker->arena, sorter->sorted, definition);
    definition->placement = PLACEMENT_DONE;
}

// Depth first, with a stack of its own, since a chain of streams may be any length.
static void place(Sorter *sorter, Element *root)
{
    if (root->base.placement == PLACEMENT_NONE)
        enter(sorter, root);
    while (sorter->path.count) {
        Source *input = next_input(&ARRAY_LAST(sorter->path));
        if (!input) {
            Element *element = sorter->path.items[--sorter->path.count].element;
            if (element->store)
                emit(sorter, (Definition *)element->store);
            emit(sorter, &element->base);
        } else if (input->element && input->element->base.placement == PLACEMENT_STARTED) {
            report_cycle(sorter, input);
        } else if (input->element && input->element->base.placement == PLACEMENT_NONE) {
            enter(sorter, input->element);
        }
    }
}

// Stable: a definition moves only to come before one that needs it.
static void sort(Checker *checker)
{
    const Definitions definitions = checker->project->definitions;
    Sorter sorter = {
        checker, .sorted = {NEW_MANY(checker->arena, Definition *, definitions.count), 0, definitions.count}};
    FOR_EACH (definition, checker->declares)
        emit(&sorter, &(*definition)->base);
    FOR_EACH (name, checker->project->needed_early) {
        Element *element = name_map_get(&checker->project->by_name, *name);
        if (element && !element->declared)
            place(&sorter, element);
    }
    FOR_EACH (definition, definitions) {
        if (as_element(*definition))
            place(&sorter, as_element(*definition));
        else
            emit(&sorter, *definition);
    }
    checker->project->definitions = sorter.sorted;
}

void order_definitions(Checker *checker)
{
    enter_names(checker);
    sort(checker);
    checker->context->subject = NULL;
}
