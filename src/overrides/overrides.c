#include "overrides/merge.h"

#include "rules/rules.h"
#include "sema/sema.h"

// What an override must share with a statement to replace it. A DECLARE block goes by any name in it.
static Names keys_of(Merge *merge, const Statement *statement)
{
    const Definition *definition = statement->parsed;
    if (definition->kind == DEFINITION_DECLARE)
        return names_defined(merge->arena,
                             definition->is_broken && statement->unit ? statement->unit->origin : definition);
    Names keys = {0};
    if (definition->kind == DEFINITION_START)
        ARRAY_PUSH(merge->arena, keys, name_of(merge->context, "ADAPTER START"));
    else if (definition->name && definition->kind != DEFINITION_LOCATION)
        ARRAY_PUSH(merge->arena, keys, definition->name);
    return keys;
}

// A variable may have the name of a stream.
static NameMap *map_for(NameMap maps[2], const Statement *statement)
{
    return &maps[statement->parsed->kind == DEFINITION_DECLARE];
}

static void replace(Statement *generated, Statement *written)
{
    generated->replacement = written;
    written->is_replacing = true;
    written->unit = generated->unit;
    if (written->unit) {
        written->unit->is_touched = true;
        written->unit->is_replaced |= !is_helper(generated);
        if (written->unit->location)
            written->unit->location->open_connections--;
    }
}

static void pair_statements(Merge *merge)
{
    NameMap maps[2] = {0};
    FOR_EACH (statement, merge->generated) {
        const Names keys = keys_of(merge, *statement);
        FOR_EACH (key, keys)
            if (*key && !name_map_get(map_for(maps, *statement), *key))
                name_map_set(merge->arena, map_for(maps, *statement), *key, *statement);
    }
    FOR_EACH (statement, merge->written) {
        const Names keys = keys_of(merge, *statement);
        FOR_EACH (key, keys) {
            Statement *generated = name_map_get(map_for(maps, *statement), *key);
            if (generated && !generated->replacement && !(*statement)->is_replacing)
                replace(generated, *statement);
        }
    }
}

static void check_merged(Merge *merge)
{
    Project *whole = project_new(merge->arena, DIALECT_CCL, merge->project->target);
    FOR_EACH (statement, merge->merged)
        ARRAY_PUSH(merge->arena, whole->definitions, (*statement)->parsed);
    sema_resolve(merge->context, whole);
    rules_check(merge->context, whole);
}

// An override is its own origin, which puts its TODO lines above it.
static void take_merged(const Merge *merge)
{
    Project *project = merge->project;
    project->definitions = (Definitions){0};
    project->elements.count = 0;
    project->by_name = (NameMap){0};
    FOR_EACH (statement, merge->merged) {
        Definition *definition = (*statement)->printed;
        if ((*statement)->is_override)
            definition->origin = definition;
        ARRAY_PUSH(merge->arena, project->definitions, definition);
    }
}

void overrides_apply(Context *context, const Overrides *overrides, Project *project,
                     const CclReadOptions *options)
{
    g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
    Merge merge = {context, &context->arena, overrides, project, units};
    if (!read_written(&merge, options) || !merge.written.count)
        return;
    gather_units(&merge);
    read_generated(&merge, options);
    if (!merge.generated_file)
        return;
    gather_findings(&merge);
    pair_statements(&merge);
    confirm_overrides(&merge);
    order_statements(&merge);
    withdraw_settled_findings(&merge);
    check_merged(&merge);
    relocate_findings(&merge);
    take_merged(&merge);
}
