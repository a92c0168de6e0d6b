// An override is right only for the model's element as it was when the override was written.
#include "overrides/merge.h"

#include "aleri/fingerprint.h"

enum { FINGERPRINT_LENGTH = 12 };

static void add_digest(GChecksum *sum, GHashTable *digests, const Definition *definition)
{
    const char *digest = g_hash_table_lookup(digests, GUINT_TO_POINTER(definition->pos));
    g_assert(digest); // every definition of a model starts at an element
    g_checksum_update(sum, (const guchar *)digest, -1);
}

// A connection means nothing without its DataLocation, and one ADAPTER START comes from all StartUp elements.
static Definitions sources_of(const Merge *merge, const Unit *unit)
{
    const Definition *origin = unit->origin;
    Definitions sources = {0};
    ARRAY_PUSH(merge->arena, sources, (Definition *)origin);
    if (unit->location)
        ARRAY_PUSH(merge->arena, sources, (Definition *)unit->location->origin);
    if (origin->kind == DEFINITION_START)
        FOR_EACH (other, merge->overrides->model->definitions)
            if ((*other)->kind == DEFINITION_START && *other != origin)
                ARRAY_PUSH(merge->arena, sources, *other);
    return sources;
}

static void confirm_replacement(Merge *merge, const Statement *statement, Definitions sources,
                                GHashTable *digests)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH (source, sources)
        add_digest(sum, digests, *source);
    const char *wanted = arena_string(merge->arena, g_checksum_get_string(sum), FINGERPRINT_LENGTH);
    if (statement->fingerprint && g_ascii_strcasecmp(statement->fingerprint, wanted) == 0)
        return;
    Context *context = merge->context;
    const char *what = describe_statement(merge->arena, statement->parsed);
    Diagnostic *diagnostic = report(
        context, DIAG_OVERRIDE_UNCONFIRMED, statement->parsed->pos,
        statement->fingerprint ? "the model's element behind %s has changed since this override was confirmed"
                               : "the override of %s has no fingerprint of the model's element",
        what);
    diagnostic_advise(context, diagnostic,
                      "Compare it with line %u of the model, and then put this %s: // %s %s",
                      source_locate(context, statement->unit->origin->pos).line,
                      statement->fingerprint ? "in place of its old fingerprint" : "line above it",
                      FINGERPRINT_LABEL, wanted);
}

static void confirm_addition(Merge *merge, const Statement *statement)
{
    const char *what = describe_statement(merge->arena, statement->parsed);
    if (statement->fingerprint)
        report(merge->context, DIAG_OVERRIDE_ORPHANED, statement->parsed->pos,
               "what %s replaced is no longer in the model's conversion", what);
    else
        report(merge->context, DIAG_OVERRIDE_ADDED, statement->parsed->pos,
               "%s is added, and replaces nothing", what);
}

void confirm_overrides(Merge *merge)
{
    g_autoptr(GHashTable) digests = g_hash_table_new(NULL, NULL);
    FOR_EACH (statement, merge->written) {
        const Definitions sources =
            (*statement)->unit ? sources_of(merge, (*statement)->unit) : (Definitions){0};
        FOR_EACH (source, sources)
            g_hash_table_insert(digests, GUINT_TO_POINTER((*source)->pos), NULL);
    }
    aleri_fingerprint(merge->context, merge->overrides->model_file, digests);
    FOR_EACH (entry, merge->written) {
        const Statement *statement = *entry;
        merge->context->subject = statement->parsed->name;
        if (statement->unit)
            confirm_replacement(merge, statement, sources_of(merge, statement->unit), digests);
        else if (!statement->is_replacing)
            confirm_addition(merge, statement);
    }
    merge->context->subject = NULL;
}
