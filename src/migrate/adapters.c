// Connections become ATTACH ADAPTER statements, after all the streams.
#include "migrate/adapters.h"

#include "base/suggest.h"

typedef struct Attacher {
    Migration *migration;
    NameMap locations, used_locations, labels;
    NameMap taken; // the top-level names
} Attacher;

static const Name *connection_subject(const Adapter *adapter)
{
    return adapter->base.origin->name ? adapter->base.origin->name
                                      : ((const Adapter *)adapter->base.origin)->target.name;
}

Context *draft_context(const Draft *draft, Pos pos)
{
    const Definition *location = &draft->location->base;
    Context *context = draft->migration->context;
    context->subject =
        pos >= location->pos && pos < location->end ? location->name : connection_subject(draft->adapter);
    return context;
}

void draft_add(const Draft *draft, const char *name, const char *value)
{
    Migration *migration = draft->migration;
    const Pos pos = draft->adapter->base.pos;
    ARRAY_PUSH(migration->arena, draft->adapter->properties,
               (Property){name_of(migration->context, name), expr_string(migration->arena, pos, value), pos});
}

const Name *claim_name(Migration *migration, NameMap *taken, NameRef wanted, const char *what)
{
    const Name *name = wanted.name;
    if (name_map_get(taken, name)) {
        // The stem counts on from the last clash, since Studio gives every connection the same name.
        uint32_t *clashes = name_map_get(taken, name);
        name = fresh_name(migration, name->text, arena_format(migration->arena, "_%u", ++*clashes + 1));
        report(migration->context, DIAG_RENAMED, wanted.pos,
               "the name '%s' is taken, so the %s is called '%s'", wanted.name->text, what, name->text);
    }
    name_map_set(migration->arena, taken, name, NEW(migration->arena, uint32_t));
    return name;
}

static void enter_taken_names(Attacher *attacher)
{
    Arena *arena = attacher->migration->arena;
    FOR_EACH (entry, attacher->migration->project->definitions) {
        const Element *element = as_element(*entry);
        if ((*entry)->name && !(*entry)->is_broken)
            name_map_set(arena, &attacher->taken, (*entry)->name, NEW(arena, uint32_t));
        if (element && element->flex && element->flex->name)
            name_map_set(arena, &attacher->taken, element->flex->name, NEW(arena, uint32_t));
    }
}

static void enter_location(Attacher *attacher, const Definition *location)
{
    Migration *migration = attacher->migration;
    migration->context->subject = location->name;
    if (name_map_get(&attacher->locations, location->name))
        report(migration->context, DIAG_DUPLICATE, location->pos, "'%s' is defined twice",
               location->name->text);
    else
        name_map_set(migration->arena, &attacher->locations, location->name, location);
}

static const Adapter *find_location(Attacher *attacher, NameRef reference)
{
    Context *context = attacher->migration->context;
    const Adapter *location = name_map_get(&attacher->locations, reference.name);
    if (location)
        return location->base.is_broken ? NULL : location;
    Suggestion suggestion = suggestion_for(context, reference.name->text);
    suggest_from_map(&suggestion, &attacher->locations);
    suggestion_give(&suggestion, report(context, DIAG_UNKNOWN_CONNECTION, reference.pos,
                                        "there is no DataLocation '%s'", reference.name->text));
    return NULL;
}

static void choose_type(Draft *draft)
{
    const NameRef type = draft->adapter->type = draft->location->type;
    const Connector *connector = draft->connector = connector_find(type.name->text);
    if (!connector) {
        Context *context = draft_context(draft, type.pos);
        Suggestion suggestion = suggestion_for(context, type.name->text);
        for (size_t i = 0; connector_at(i); i++)
            suggestion_consider(&suggestion, connector_at(i)->name);
        suggestion_give(&suggestion, report(context, DIAG_UNKNOWN_ADAPTER, type.pos,
                                            "ESP has no adapter of type '%s'", type.name->text));
        return;
    }
    draft->adapter->type.name = name_of(draft->migration->context, connector->name);
}

static bool is_set(const Adapter *adapter, const char *name)
{
    const Property *flag = properties_find(&adapter->properties, name);
    return flag && flag->value->type->kind == TYPE_BOOLEAN && flag->value->literal.integer;
}

// An adapter that matches the stream's name in its data drops the other records without a word.
static void choose_target(const Draft *draft)
{
    Migration *migration = draft->migration;
    Adapter *adapter = draft->adapter;
    const Name *old = adapter->target.name;
    const Element *input = adapter->is_output ? NULL : name_map_get(&migration->inputs, old);
    if (input)
        adapter->target.name = input->base.name;
    const Name *spelling = name_map_get(&migration->project->spellings, adapter->target.name);
    if ((input || spelling) &&
        (is_set(adapter, "expectStreamNameOpcode") || is_set(adapter, "matchStreamName"))) {
        Context *context = draft_context(draft, adapter->base.pos);
        Diagnostic *diagnostic = report(context, DIAG_ADAPTER_DIFFERS, adapter->base.pos,
                                        "this adapter now feeds '%s', and drops the records that name '%s'",
                                        (spelling ? spelling : adapter->target.name)->text, old->text);
        diagnostic_advise(context, diagnostic, "Change the stream's name in the data.");
    }
}

static void leave_as_comment(Migration *migration, const Definition *original)
{
    Definition *definition = CLONE(migration->arena, Definition, original);
    definition->is_broken = true;
    keep_as_comment(migration, definition);
}

// Null if it has no location.
static Adapter *attach(Attacher *attacher, const Adapter *connection)
{
    Migration *migration = attacher->migration;
    Adapter *adapter = CLONE(migration->arena, Adapter, connection);
    adapter->base.origin = &connection->base;
    migration->context->subject = connection_subject(adapter);
    Draft draft = {migration, adapter, find_location(attacher, connection->location)};
    if (!draft.location) {
        leave_as_comment(migration, &connection->base);
        return NULL;
    }
    const Name *name = adapter->base.name ? adapter->base.name : connection->location.name;
    adapter->base.name =
        claim_name(migration, &attacher->taken, (NameRef){name, adapter->base.pos}, "adapter");
    if (!name_map_get(&attacher->used_locations, connection->location.name))
        adapter->base.comments =
            comments_join(migration->arena, draft.location->base.comments, adapter->base.comments);
    name_map_set(migration->arena, &attacher->used_locations, connection->location.name, adapter);
    const char *label = arena_format(migration->arena, "%s.%s", connection->target.name->text, name->text);
    draft.label = fresh_column_name(migration, &attacher->labels, label)->text;
    choose_type(&draft);
    convert_properties(&draft);
    choose_target(&draft);
    if (migration->options->target == TARGET_HANA)
        use_toolkit(&draft);
    extract_passwords(&draft);
    adapter->location = (NameRef){0};
    migration->context->subject = connection_subject(adapter);
    add_definition(migration, &adapter->base);
    return adapter;
}

static void keep_if_unused(Attacher *attacher, const Definition *location)
{
    Migration *migration = attacher->migration;
    if (name_map_get(&attacher->locations, location->name) == location) {
        if (name_map_get(&attacher->used_locations, location->name))
            return;
        migration->context->subject = location->name;
        report(migration->context, DIAG_UNUSED_CONNECTOR, location->pos,
               "no connection uses '%s', so it stays as a comment", location->name->text);
    }
    leave_as_comment(migration, location);
}

void migrate_adapters(Migration *migration)
{
    Attacher attacher = {migration};
    Definitions connections = {0}, locations = {0}, adapters = {0};
    FOR_EACH (entry, migration->model->definitions) {
        if ((*entry)->kind == DEFINITION_LOCATION && (*entry)->name)
            enter_location(&attacher, *entry);
        if ((*entry)->kind == DEFINITION_LOCATION && !(*entry)->is_broken)
            ARRAY_PUSH(migration->arena, locations, *entry);
        else if ((*entry)->kind == DEFINITION_ADAPTER && !(*entry)->is_broken)
            ARRAY_PUSH(migration->arena, connections, *entry);
    }
    if (connections.count)
        enter_taken_names(&attacher);
    FOR_EACH (connection, connections) {
        Adapter *adapter = attach(&attacher, (const Adapter *)*connection);
        if (adapter)
            ARRAY_PUSH(migration->arena, adapters, &adapter->base);
    }
    FOR_EACH (location, locations)
        keep_if_unused(&attacher, *location);
    migrate_groups(migration, &adapters, &attacher.taken);
    migration->context->subject = NULL;
}
