#include "ir/ccl.h"

#include "base/secret.h"

Project *project_new(Arena *arena, Dialect dialect, Target target)
{
    return CLONE(arena, Project,
                 &((Project){.dialect = dialect, .target = target, .money = type_basic(TYPE_MONEY)}));
}

void *definition_new(Arena *arena, size_t size, DefinitionKind kind, const Name *name, Pos pos)
{
    Definition *definition = arena_alloc(arena, size);
    *definition = (Definition){.kind = kind, .name = name, .pos = pos, .end = pos};
    return definition;
}

Sources *element_sources(const Element *element, uint32_t list)
{
    if (element->flex)
        return list == 0 ? &element->flex->inputs : NULL;
    if (element->clauses && element->clauses->watched.count)
        return list == 0 ? &element->clauses->watched : NULL;
    return list < element->selects.count ? &element->selects.items[list].sources : NULL;
}

const Property *properties_find(const Properties *properties, const char *name)
{
    FOR_EACH (property, *properties)
        if (g_ascii_strcasecmp(property->name->text, name) == 0)
            return property;
    return NULL;
}

const Name *property_key(Context *context, const Name *name)
{
    // The blank keeps the key apart from the names that a model can use.
    g_autofree char *lower = g_ascii_strdown(name->text, name->length), *key = g_strconcat(" ", lower, NULL);
    return name_of(context, key);
}

void property_hide_value(Context *context, const Property *property, uint32_t count)
{
    for (uint32_t i = count; i < context->diagnostics.count; i++) {
        Diagnostic *diagnostic = context->diagnostics.items[i];
        g_autofree char *message = g_strdup(diagnostic->message);
        if (!secret_is_name(property->name->text, property->name->length) && !secret_hide(message))
            continue;
        diagnostic->message = arena_format(
            &context->arena, "the value of '%s' is not one string or parameter", property->name->text);
        diagnostic->help =
            "Put it in single quotes, with a backslash before any quote inside, and end it with ',' or ';'.";
    }
}

const char *schema_list_columns(Arena *arena, const Schema *schema, Indexes columns)
{
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (index, columns)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", schema->columns.items[*index].name->text);
    return arena_string(arena, list->str, list->len);
}
