// Source streams. An input window takes neither a filter nor AGES, so a source with either is split in two.
#include "migrate/migration.h"

static void warn_of_assumptions(Migration *migration, const Element *element)
{
    if (element->shape == SHAPE_STREAM)
        report(migration->context, DIAG_INSERT_ONLY, element->base.pos,
               "'%s' becomes a stream, which takes an update as an insert and drops a delete",
               element->base.name->text);
    else if (element->is_insert_only)
        report(migration->context, DIAG_INSERT_ONLY, element->base.pos,
               "ESP will not refuse updates and deletes of '%s'", element->base.name->text);
    if (element->autogenerate)
        report(migration->context, DIAG_AUTOGEN_START, element->autogenerate->columns.items[0].pos,
               "generated numbers start at 0, as Aleri's are thought to");
}

void split_source(Migration *migration, Element *element)
{
    if (element->visibility != VISIBILITY_INPUT)
        return;
    warn_of_assumptions(migration, element);
    if (element->shape == SHAPE_STREAM || (!element->filter && !element->aging))
        return;
    Element *input = helper_new(migration, element, "_in", SHAPE_WINDOW);
    input->visibility = VISIBILITY_INPUT;
    input->declared = input->schema = element->schema;
    input->store = element->store;
    input->store_name = element->store_name;
    input->autogenerate = element->autogenerate;
    add_element(migration, input);
    name_map_set(migration->arena, &migration->inputs, element->base.name, input);
    report(migration->context, DIAG_INPUT_SPLIT, element->base.pos, "publishers must now send to '%s'%s",
           input->base.name->text, element->keep ? ", which keeps every row until it is deleted" : "");

    Select select = select_all_from(migration->arena, element->base.pos, input);
    select.where = element->filter;
    ARRAY_PUSH(migration->arena, element->selects, select);
    element->visibility = VISIBILITY_OUTPUT;
    element->declared = NULL;
    element->autogenerate = NULL;
    element->filter = NULL;
}
