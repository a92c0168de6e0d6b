#include "migrate/migration.h"

#include "base/source.h"

static void reconnect(Migration *migration, Sources *sources)
{
    ARRAY_UNSHARE(migration->arena, *sources);
    FOR_EACH (source, *sources)
        if (source->element)
            source->element = name_map_get(&migration->project->by_name, source->name);
}

// A copy with lists of its own, which reads the copies of its inputs.
static Element *copy_element(Migration *migration, const Element *original)
{
    Element *element = CLONE(migration->arena, Element, original);
    element->base.origin = &original->base;
    element->stream_kind = STREAM_CCL;
    ARRAY_UNSHARE(migration->arena, element->selects);
    if (original->flex) {
        element->flex = CLONE(migration->arena, Flex, original->flex);
        ARRAY_UNSHARE(migration->arena, element->flex->handlers);
    }
    Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        reconnect(migration, sources);
    return element;
}

static void migrate_element(Migration *migration, const Element *original)
{
    Element *element = copy_element(migration, original);
    assign_store(migration, element);
    repair_expressions(migration, element);
    spell_out_buckets(migration, element);
    split_source(migration, element);
    place_retention(migration, element);
    read_streams_into_windows(migration, element);
    merge_union_keys(migration, element);
    split_patterns(migration, element);
    complete_flex(migration, element);
    repair_join(migration, element);
    repair_grouping(migration, element);
    add_element(migration, element);
}

static void migrate_globals(Migration *migration, const Declare *original)
{
    Declare *declare = CLONE(migration->arena, Declare, original);
    declare->base.origin = &original->base;
    declare->block = repair_code(migration, original->block);
    if (declare->block->block.statements.count || declare->block->block.closing || declare->base.comments)
        add_definition(migration, &declare->base);
}

// What can't be converted at all stays as a comment, for the person who takes over.
void keep_as_comment(Migration *migration, const Definition *original)
{
    const Element *element = as_element(original);
    Definition *definition =
        element ? &copy_element(migration, element)->base : CLONE(migration->arena, Definition, original);
    definition->origin = original;
    definition->is_broken = true;
    definition->comments =
        comment_add(migration->arena, original->comments, source_text_at(migration->context, original->pos),
                    original->end - original->pos, false);
    add_definition(migration, definition);
}

Project *migrate(Context *context, const Project *model, const MigrateOptions *options)
{
    Project *project = NEW(&context->arena, Project);
    *project = (Project){.dialect = DIALECT_CCL,
                         .target = options->target,
                         .money = type_basic(TYPE_MONEY),
                         .extensions = model->extensions,
                         .heading = model->heading,
                         .closing = model->closing};
    Migration migration = {
        .context = context, .arena = &context->arena, .model = model, .project = project, .options = options};
    migration.trails.arena = migration.arena;
    apply_renamings(&migration);
    name_map_reserve(migration.arena, &project->by_name, model->definitions.count);
    ARRAY_RESERVE(migration.arena, project->definitions, model->definitions.count);
    ARRAY_RESERVE(migration.arena, project->elements, model->definitions.count);
    FOR_EACH (entry, model->definitions) {
        const Definition *definition = *entry;
        context->subject = definition->name;
        if (definition->is_broken || (as_element(definition) && !patterns_are_sound(as_element(definition))))
            keep_as_comment(&migration, definition);
        else if (definition->kind == DEFINITION_DECLARE)
            migrate_globals(&migration, (const Declare *)definition);
        else if (definition->kind == DEFINITION_STORE)
            migrate_store(&migration, (const Store *)definition);
        else if (definition->kind == DEFINITION_ELEMENT)
            migrate_element(&migration, (const Element *)definition);
        arena_clear(&context->scratch);
    }
    migrate_adapters(&migration);
    place_libraries(&migration);
    context->subject = NULL;
    return project;
}
