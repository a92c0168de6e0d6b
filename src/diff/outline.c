// A project as a list of entries, with its modules and imports laid flat.
#include "diff/sketch.h"

// A project or a module, while its entries are made.
typedef struct Scope {
    Outline *outline;
    const Project *project;
    const char *module; // its name, or null
    NameMap absorbed;   // the named schemas whose columns are compared where they are used
    Pos first_declare;
    bool has_predictor; // which takes schemas only by name
    bool has_started;   // an ADAPTER START has been met
} Scope;

void sketch_entry(Sketch *sketch, const Entry *entry)
{
    if (entry->definition)
        sketch_definition(sketch, entry->definition);
    else if (entry->globals)
        sketch_declarations(sketch, entry->globals);
}

static void add_entry(const Scope *scope, Entry entry)
{
    Arena *arena = &scope->outline->context->arena;
    if (scope->module)
        entry.name = entry.is_named ? arena_format(arena, "%s.%s", scope->module, entry.name)
                                    : arena_format(arena, "%s in '%s'", entry.name, scope->module);
    entry.project = scope->project;
    ARRAY_PUSH(arena, scope->outline->entries, entry);
}

static void absorb(Scope *scope, const Name *name, const void *user)
{
    if (name)
        name_map_set(&scope->outline->context->arena, &scope->absorbed, name, user);
}

static void find_absorbed(Scope *scope, const Definitions *definitions)
{
    FOR_EACH (entry, *definitions) {
        const Element *element = as_element(*entry);
        const NamedSchema *named = DEFINITION_AS(NamedSchema, DEFINITION_SCHEMA, *entry);
        const Import *import = DEFINITION_AS(Import, DEFINITION_IMPORT, *entry);
        if (element && element->schema && element->clauses)
            absorb(scope, element->clauses->schema_name.name, element);
        for (uint32_t i = 0; named && named->schema && i < named->parents.count; i++)
            absorb(scope, named->parents.items[i].name, named);
        if (import && import->project)
            find_absorbed(scope, &import->project->definitions);
        scope->has_predictor |= (*entry)->kind == DEFINITION_PREDICTOR;
    }
}

static void add_project(Outline *outline, const Project *project, const char *module);
static void add_definitions(Scope *scope, const Definitions *definitions);

// A file without elements is there to be imported, so the names of its schemas matter.
static void add_named(Scope *scope, const Definition *definition)
{
    const bool is_optional = definition->kind == DEFINITION_SCHEMA && scope->project->elements.count;
    const char *name = definition->name ? definition->name->text : "";
    if (is_optional && !scope->has_predictor && name_map_get(&scope->absorbed, definition->name))
        return;
    add_entry(scope, (Entry){name, definition->pos, true, is_optional, .definition = definition});
    if (definition->kind == DEFINITION_MODULE)
        add_project(scope->outline, ((const Module *)definition)->body,
                    ARRAY_LAST(scope->outline->entries).name);
    if (definition->kind == DEFINITION_ADAPTER && scope->has_started)
        add_entry(scope, (Entry){arena_format(&scope->outline->context->arena,
                                              "the place of '%s' after ADAPTER START", name),
                                 definition->pos});
}

static void add_import(Scope *scope, const Import *import)
{
    if (import->project)
        add_definitions(scope, &import->project->definitions);
    else
        add_entry(scope, (Entry){arena_format(&scope->outline->context->arena, "the unread IMPORT '%s'",
                                              import->path),
                                 import->base.pos});
}

static void add_definitions(Scope *scope, const Definitions *definitions)
{
    FOR_EACH (entry, *definitions) {
        const Definition *definition = *entry;
        if (definition->kind == DEFINITION_IMPORT) {
            add_import(scope, (const Import *)definition);
        } else if (definition->kind == DEFINITION_DECLARE) {
            scope->first_declare = scope->first_declare ? scope->first_declare : definition->pos;
        } else if (definition->kind == DEFINITION_START) {
            add_entry(scope, (Entry){"ADAPTER START", definition->pos, .definition = definition});
            scope->has_started = true;
        } else {
            add_named(scope, definition);
        }
    }
}

static void add_project(Outline *outline, const Project *project, const char *module)
{
    Scope scope = {outline, project, module};
    find_absorbed(&scope, &project->definitions);
    add_definitions(&scope, &project->definitions);
    // Optional, as only a module that is missing as a whole has none.
    add_entry(&scope,
              (Entry){"DECLARE", scope.first_declare, .is_optional = true, .globals = &project->globals});
}

// The order of statements counts where one needs another.
static void add_early_uses(Outline *outline, const Project *project)
{
    FOR_EACH (entry, outline->context->diagnostics) {
        const Diagnostic *finding = *entry;
        if (finding->code == DIAG_DEFINED_LATER)
            add_entry(&(Scope){outline, project},
                      (Entry){arena_format(&outline->context->arena, "an order of statements in which %s",
                                           finding->message),
                              finding->pos});
    }
}

Outline *outline_new(Context *context, const Project *project)
{
    Outline *outline =
        CLONE(&context->arena, Outline, (&(Outline){.context = context, .text = {&context->arena}}));
    add_project(outline, project, NULL);
    add_early_uses(outline, project);
    text_reserve(&outline->text, 2 * (size_t)context->files.items[0]->length);
    Arena scratch = {0};
    FOR_EACH (entry, outline->entries) {
        Sketch sketch = sketch_for(context, &scratch, &outline->text, entry->project);
        entry->start = outline->text.length;
        sketch_entry(&sketch, entry);
        entry->end = outline->text.length;
        arena_clear(&scratch);
    }
    arena_finish(&scratch);
    return outline;
}
