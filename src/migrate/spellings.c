// Names that CCL can't take as they are. Quoting keeps a name for subscribers, so only what can't be quoted
// is renamed. A renaming is one entry in the project's spellings, and so holds everywhere at once.
#include "migrate/migration.h"

#include "base/source.h"
#include "base/text.h"

static bool is_hidden_column(const Name *name)
{
    for (HiddenColumn column = 0;
         name->text[0] >= 'B' && name->text[0] <= 'R' && column < HIDDEN_COLUMN_COUNT; column++)
        if (strcmp(name->text, hidden_column_name(column)) == 0)
            return true;
    return false;
}

// With '_' for each character that quotes can't hold.
static char *quotable(const char *text)
{
    GString *mended = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        g_string_append_unichar(mended, character == '"' || steers_display(character) ? '_' : character);
    }
    return g_string_free(mended, false);
}

void settle_name(Migration *migration, const Name *name, Pos pos)
{
    if ((name->is_plain && !is_hidden_column(name)) || name_map_get(&migration->noted_names, name) ||
        name_map_get(&migration->project->spellings, name))
        return;
    name_map_set(migration->arena, &migration->noted_names, name, name);
    g_autofree char *mended = quotable(name->text);
    if (strcmp(mended, name->text) == 0 && !name->is_plain) {
        report(migration->context, DIAG_QUOTED_NAME, pos, "'%s' is %s in CCL, so it is written in quotes",
               name->text, name->keyword != KW_NONE ? "a keyword" : "not a plain name");
        return;
    }
    const Name *spelling = fresh_name(migration, mended, name->is_plain ? "_" : "");
    name_map_set(migration->arena, &migration->project->spellings, name, spelling);
    report(migration->context, DIAG_NAME_CHANGED, pos,
           "'%s' can't be a name in CCL, so it is '%s' everywhere", name->text, spelling->text);
}

void choose_spellings(Migration *migration, const Definition *definition)
{
    if (definition->is_broken || !definition->name)
        return;
    settle_name(migration, definition->name, definition->pos);
    const Element *element = as_element(definition);
    if (element && element->flex)
        settle_name(migration, element->flex->name, definition->pos);
    for (uint32_t i = 0; element && element->schema && i < element->schema->columns.count; i++)
        settle_name(migration, element->schema->columns.items[i].name, element->schema->columns.items[i].pos);
}

const char *written_as(const Migration *migration, const Name *name)
{
    const Name *spelling = name_map_get(&migration->project->spellings, name);
    return (spelling ? spelling : name)->text;
}

// A stream's name brings NAME_old and its kin with it. They are entered, so that no later name takes them.
static const char *claim_derived_names(Migration *migration, const char *stream)
{
    for (VariableRole role = VARIABLE_OLD; role <= VARIABLE_ITERATOR; role++) {
        const char *text = arena_concat(migration->arena, stream, variable_suffix(role));
        if (name_table_find(&migration->context->names, text))
            return text;
        name_of(migration->context, text);
    }
    return NULL;
}

static const Name *old_name(Migration *migration, const char *renaming)
{
    return name_table_find(&migration->context->names,
                           arena_string(migration->arena, renaming, strcspn(renaming, "=")));
}

// A new name that the model has anywhere could capture a reference or clash, so it is refused.
void apply_renamings(Migration *migration)
{
    const char *const *renamings = migration->options->renamings;
    Context *context = migration->context;
    NameMap is_leaving = {0};
    for (size_t i = 0; renamings && renamings[i]; i++)
        if (old_name(migration, renamings[i]))
            name_map_set(migration->arena, &is_leaving, old_name(migration, renamings[i]), renamings[i]);
    NameMap is_claimed = {0};
    for (size_t i = 0; renamings && renamings[i]; i++) {
        const Name *old = old_name(migration, renamings[i]);
        if (!old || name_map_get(&is_leaving, old) != renamings[i])
            continue;
        const char *text = strchr(renamings[i], '=') + 1;
        const Name *known = name_table_find(&context->names, text), *name = name_of(context, text);
        const NameMap *streams = &migration->model->by_name;
        const char *clash = NULL;
        if ((known && !name_map_get(&is_leaving, known)) || name_map_get(&is_claimed, name) ||
            is_hidden_column(name))
            clash = text;
        else if (name_map_get(streams, old) && !name_map_get(streams, name))
            clash = claim_derived_names(migration, text);
        if (clash) {
            report_file(context, DIAG_RENAME_CLASH, context->files.items[0]->path,
                        "'%s' is not renamed, since '%s' is in use", old->text, clash);
            migration->project->spellings = (NameMap){0}; // the others may have counted on this one
            return;
        }
        name_map_set(migration->arena, &is_claimed, name, name);
        name_map_set(migration->arena, &migration->project->spellings, old, name);
    }
}
