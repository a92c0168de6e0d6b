// Which of a project's elements take events, and under which names.
#include "events/event.h"

// Migration puts NAME_in before a source that has a filter or expiry.
static const Element *split_input_of(const Project *project, const Element *element)
{
    g_autofree char *name = g_strconcat(element->base.name->text, "_in", NULL);
    const Sources *sources = project->dialect == DIALECT_CCL ? element_sources(element, 0) : NULL;
    for (uint32_t i = 0; sources && i < sources->count; i++) {
        const Element *input = sources->items[i].element;
        if (input && input->visibility == VISIBILITY_INPUT && strcmp(input->base.name->text, name) == 0)
            return input;
    }
    return NULL;
}

static int compare_places(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Pos a = ((const EventInput *)left)->element->base.pos,
              b = ((const EventInput *)right)->element->base.pos;
    return (a > b) - (a < b);
}

EventInputs event_inputs_of(Arena *arena, const Project *project)
{
    NameMap aliases = {0};
    FOR_EACH (element, project->elements) {
        const Element *input = split_input_of(project, *element);
        if (input)
            name_map_set(arena, &aliases, input->base.name, (*element)->base.name->text);
    }
    EventInputs inputs = {0};
    FOR_EACH (entry, project->elements) {
        const Element *element = *entry;
        if (element->visibility != VISIBILITY_INPUT || !element->schema)
            continue;
        EventInput input = {element->base.name->text, name_map_get(&aliases, element->base.name),
                            element->schema, element, schema_is_plain(element->schema)};
        for (uint32_t i = 0; element->autogenerate && i < element->autogenerate->columns.count; i++)
            ARRAY_PUSH(arena, input.optional, element->autogenerate->columns.items[i].index);
        ARRAY_PUSH(arena, inputs, input);
    }
    if (inputs.count)
        g_qsort_with_data(inputs.items, (int)inputs.count, sizeof *inputs.items, compare_places, NULL);
    return inputs;
}
