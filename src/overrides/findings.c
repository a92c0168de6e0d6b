// What overrides do to the findings about the model.
#include "overrides/merge.h"

#include "migrate/migrate.h"

void gather_units(Merge *merge)
{
    const Definitions definitions = merge->overrides->model->definitions;
    NameMap locations = {0};
    FOR_EACH (entry, definitions) {
        Unit *unit = CLONE(merge->arena, Unit, &((Unit){*entry}));
        g_hash_table_insert(merge->units, GUINT_TO_POINTER((*entry)->pos), unit);
        if ((*entry)->kind == DEFINITION_LOCATION && (*entry)->name &&
            !name_map_get(&locations, (*entry)->name))
            name_map_set(merge->arena, &locations, (*entry)->name, unit);
    }
    FOR_EACH (entry, definitions) {
        const Adapter *connection = DEFINITION_AS(Adapter, DEFINITION_ADAPTER, *entry);
        Unit *unit = unit_at(merge, (*entry)->pos);
        if (connection && connection->location.name &&
            (unit->location = name_map_get(&locations, connection->location.name)))
            unit->location->open_connections++;
    }
}

static void add_to_unit(Diagnostic *diagnostic, Definition *owner, void *data)
{
    Merge *merge = data;
    if (owner && unit_at(merge, owner->origin->pos))
        ARRAY_PUSH(merge->arena, unit_at(merge, owner->origin->pos)->findings, diagnostic);
}

void gather_findings(Merge *merge)
{
    migrate_visit_findings(merge->context, merge->project, add_to_unit, merge);
}

// No CCL can limit access. A warning may be about a helper, and so stays as long as one does.
static bool is_settled(const Unit *unit, const Diagnostic *diagnostic)
{
    return unit->is_replaced && diagnostic->code != DIAG_ACCESS_CONTROL &&
           (diagnostic_gravity(diagnostic) >= GRAVITY_ERROR || !unit->keeps_helper);
}

static void keep_findings(Context *context, GHashTable *withdrawn)
{
    ARRAY_KEEP_IF(diagnostic, context->diagnostics, !g_hash_table_contains(withdrawn, *diagnostic));
}

static void settle_unit(const Merge *merge, const Unit *unit, GHashTable *withdrawn)
{
    FOR_EACH (diagnostic, unit->findings)
        if (is_settled(unit, *diagnostic))
            g_hash_table_add(withdrawn, *diagnostic);
    if (!unit->location || unit->location->open_connections)
        return;
    const Definition *location = unit->location->origin;
    FOR_EACH (diagnostic, merge->context->diagnostics)
        if ((*diagnostic)->pos >= location->pos && (*diagnostic)->pos < location->end &&
            (*diagnostic)->code != DIAG_PASSWORD) // its property set is still written
            g_hash_table_add(withdrawn, *diagnostic);
}

// It goes by the look of the reader's XML, and so errs towards yes.
static bool names_untyped_column(const Merge *merge, const Definition *reader, const Schema *schema)
{
    const char *text = source_text_at(merge->context, reader->pos);
    FOR_EACH (column, schema->columns)
        if (column->type->kind == TYPE_ERROR &&
            g_strstr_len(text, reader->end - reader->pos, column->name->text))
            return true;
    return false;
}

// An input whose columns or types were hidden by an error that is now settled, or null.
static const Element *find_blind_input(const Merge *merge, Unit *unit, const Element *element)
{
    for (uint32_t list = 0; element_sources(element, list); list++) {
        FOR_EACH (source, *element_sources(element, list)) {
            const Element *input = source->element;
            const Unit *from = input ? unit_at(merge, input->base.pos) : NULL;
            if (!from || !(from->is_replaced || from->is_downstream))
                continue;
            unit->is_downstream = true;
            if (!input->schema || names_untyped_column(merge, &element->base, input->schema))
                return input;
        }
    }
    return NULL;
}

// Conversion goes by the model's types, and an override does not supply them.
static void report_if_blind(const Merge *merge, const Statement *statement, GHashTable *withdrawn)
{
    Unit *unit = statement->unit;
    const Element *element = as_element(unit->origin);
    const Element *input = element && !unit->is_replaced && !is_helper(statement)
                               ? find_blind_input(merge, unit, element)
                               : NULL;
    if (!input)
        return;
    report(merge->context, DIAG_OVERRIDE_READER, element->base.pos,
           "this stream was converted without knowing the types of the columns of '%s'",
           input->base.name->text)
        ->subject = element->base.name;
    FOR_EACH (diagnostic, unit->findings)
        if ((*diagnostic)->is_echo && !statement->printed->is_broken)
            g_hash_table_add(withdrawn, *diagnostic);
}

void withdraw_settled_findings(Merge *merge)
{
    g_autoptr(GHashTable) withdrawn = g_hash_table_new(NULL, NULL);
    FOR_EACH (statement, merge->merged) {
        if ((*statement)->unit)
            report_if_blind(merge, *statement, withdrawn);
        if ((*statement)->unit && (*statement)->is_override)
            settle_unit(merge, (*statement)->unit, withdrawn);
    }
    keep_findings(merge->context, withdrawn);
}

// Whether a finding with this code, or a gap, still stands.
static bool is_reported(const Unit *unit, DiagnosticCode code)
{
    FOR_EACH (diagnostic, unit->findings)
        if (!is_settled(unit, *diagnostic) && !((*diagnostic)->is_echo && unit->is_downstream) &&
            ((*diagnostic)->code == code || diagnostic_gravity(*diagnostic) == GRAVITY_GAP))
            return true;
    return false;
}

// The generated statement whose text holds the position, or null.
static const Statement *statement_at(const Merge *merge, Pos pos)
{
    const SourceFile *file = merge->generated_file;
    if (pos < file->start || pos > file->start + file->length || !merge->generated.count)
        return NULL;
    uint32_t low = 0;
    for (uint32_t high = merge->generated.count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(merge->generated.items[middle]->start <= pos ? &low : &high) = middle;
    }
    return merge->generated.items[low];
}

static bool uses_override(const Statement *statement)
{
    FOR_EACH (used, statement->uses)
        if ((*used)->is_override)
            return true;
    return false;
}

// The generated statements have been checked once already, so only what the overrides bring about is news.
static bool is_news(const Statement *statement, const Diagnostic *diagnostic)
{
    const Gravity least = uses_override(statement) ? GRAVITY_WARNING : GRAVITY_ERROR;
    return statement->is_placed && diagnostic_gravity(diagnostic) >= least &&
           !(statement->unit && is_reported(statement->unit, diagnostic->code));
}

void relocate_findings(Merge *merge)
{
    g_autoptr(GHashTable) withdrawn = g_hash_table_new(NULL, NULL);
    FOR_EACH (entry, merge->context->diagnostics) {
        Diagnostic *diagnostic = *entry;
        const Statement *statement = statement_at(merge, diagnostic->pos);
        if (!statement)
            continue;
        if (!is_news(statement, diagnostic))
            g_hash_table_add(withdrawn, diagnostic);
        diagnostic->pos = statement->unit ? statement->unit->origin->pos : statement->printed->pos;
        diagnostic->message = arena_format(merge->arena, "with the overrides, %s", diagnostic->message);
    }
    keep_findings(merge->context, withdrawn);
}
