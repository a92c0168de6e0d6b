// Making and naming the elements that migration adds.
#include "migrate/migration.h"

static const Name *numbered(Migration *migration, const char *wanted, uint32_t number)
{
    return name_of(migration->context,
                   number > 1 ? arena_format(migration->arena, "%s%u", wanted, number) : wanted);
}

const Name *fresh_name(Migration *migration, const char *stem, const char *suffix)
{
    // A name that the model has nowhere can't be taken, nor hide a variable, nor be hidden by one.
    const char *wanted = arena_concat(migration->arena, stem, suffix), *text = wanted;
    for (uint32_t number = 2; name_table_find(&migration->context->names, text); number++)
        text = arena_format(migration->arena, "%s%u", wanted, number);
    return name_of(migration->context, text);
}

const Name *fresh_column_name(Migration *migration, NameMap *taken, const char *wanted)
{
    for (uint32_t number = 1;; number++) {
        const Name *name = numbered(migration, wanted, number);
        if (!name_map_get(taken, name)) {
            name_map_set(migration->arena, taken, name, name);
            return name;
        }
    }
}

Element *helper_new(Migration *migration, const Element *owner, const char *suffix, Shape shape)
{
    const Name *name = fresh_name(migration, written_as(migration, owner->base.origin->name), suffix);
    Element *helper =
        definition_new(migration->arena, sizeof *helper, DEFINITION_ELEMENT, name, owner->base.pos);
    helper->base.origin = owner->base.origin;
    helper->visibility = VISIBILITY_LOCAL;
    helper->shape = shape;
    // In memory, it would lead the data out of the log store and back.
    if (shape == SHAPE_WINDOW && element_has_log_store(owner)) {
        helper->store = owner->store;
        helper->store_name = owner->store_name;
    }
    return helper;
}

Element *helper_for_query(Migration *migration, const Element *owner, const char *suffix, Shape shape,
                          Select select)
{
    Element *helper = helper_new(migration, owner, suffix, shape);
    helper->schema = select.copies_all ? source_schema(&select.sources.items[0])
                                       : schema_of_items(migration->arena, &select.items);
    ARRAY_PUSH(migration->arena, helper->selects, select);
    add_element(migration, helper);
    return helper;
}

void add_definition(Migration *migration, Definition *definition)
{
    choose_spellings(migration, definition);
    ARRAY_PUSH(migration->arena, migration->project->definitions, definition);
    if (definition->kind == DEFINITION_ELEMENT && definition->name &&
        !name_map_get(&migration->project->by_name, definition->name))
        name_map_set(migration->arena, &migration->project->by_name, definition->name, definition);
}

// The schema to write: none if a type is unknown, and without the comments that belong to an input.
static const Schema *schema_to_declare(Arena *arena, const Schema *schema)
{
    bool has_comments = false;
    FOR_EACH (column, schema->columns) {
        if (column->type->kind == TYPE_ERROR)
            return NULL;
        has_comments |= column->comments != NULL;
    }
    if (!has_comments)
        return schema;
    Columns columns = schema->columns;
    ARRAY_UNSHARE(arena, columns);
    FOR_EACH (column, columns)
        column->comments = NULL;
    return schema_new(arena, columns);
}

void add_element(Migration *migration, Element *element)
{
    if (!element->declared && element->schema)
        element->declared = schema_to_declare(migration->arena, element->schema);
    element->is_key_deduced |= !element->schema && element->shape != SHAPE_STREAM;
    settle_store(migration, element);
    add_definition(migration, &element->base);
    ARRAY_PUSH(migration->arena, migration->project->elements, element);
}

const char *path_with_slashes(Migration *migration, const char *path)
{
    return g_strdelimit(arena_string(migration->arena, path, strlen(path)), "\\", '/');
}

void redirect(Source *source, Element *element)
{
    element->stands_for =
        source->element && source->element->stands_for ? source->element->stands_for : source->name;
    source->name = element->base.name;
    source->element = element;
}
