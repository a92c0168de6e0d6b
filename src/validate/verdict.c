// The verdict as text for people.
#include "validate/validation.h"

#include "base/source.h"
#include "interp/value_text.h"
#include "report/plain.h"

#include <inttypes.h>

enum { WIDEST_NAME = 32 };

static const char *outcome_of(const Context *context)
{
    const char *outcome = "equal";
    FOR_EACH (entry, context->diagnostics) {
        const DiagnosticCode code = (*entry)->code;
        if (is_difference(*entry) && !(*entry)->is_allowed)
            return "different";
        if ((code == DIAG_UNVERIFIED || code == DIAG_EVALUATION) && !(*entry)->is_allowed)
            outcome = "unverified";
        else if ((is_difference(*entry) || code == DIAG_UNVERIFIED) && strcmp(outcome, "equal") == 0)
            outcome = "equal, but for what is allowed";
    }
    return outcome;
}

static void append_headline(GString *out, const Validation *validation, const char *model_path,
                            const char *ccl_path)
{
    const Trial *trial = validation->trial;
    plain_append_text(out, model_path);
    plain_append_text(g_string_append(out, " and "), ccl_path ? ccl_path : "its conversion");
    g_string_append_printf(out, ": %s\n%" PRIu64 " %s event%s", outcome_of(validation->context),
                           validation->request.events ? trial->row_count : trial->event_count,
                           validation->request.events ? "recorded" : "generated",
                           (validation->request.events ? trial->row_count : trial->event_count) == 1 ? ""
                                                                                                     : "s");
    g_string_append_printf(out, ", seed %" PRIu64 "; the model rejected %" PRIu64 ".\n",
                           validation->setup.surroundings.seed, trial->rejected_count);
}

static const char *state_of(const Watch *watch)
{
    const Pair *pair = watch->pair;
    if (!pair->elements[SIDE_CCL])
        return "missing";
    if (watch->mismatch.event_count || (pair->is_different && !pair->follows_difference))
        return "differs";
    if (pair->follows_difference)
        return "downstream";
    if (pair->elements[SIDE_CCL]->visibility == VISIBILITY_LOCAL)
        return "hidden";
    return !watch->is_compared ? "not run" : watch->relations[SIDE_MODEL]->change_count ? "equal" : "no rows";
}

static void append_totals(GString *out, const Validation *validation, const Watch *watch)
{
    g_auto(Arena) arena = {0};
    Totals *totals[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++)
        totals[side] = watch->emitted[side] ? watch->emitted[side]
                                            : totals_new(&arena, watch->relations[SIDE_MODEL]->schema);
    if (!watch->emitted[SIDE_MODEL])
        totals_add_tables(totals, (const Table *[]){&watch->relations[SIDE_MODEL]->table,
                                                    &watch->relations[SIDE_CCL]->table});
    g_autoptr(GString) json = g_string_new("  ");
    value_append_json(json,
                      totals_line_up(totals[SIDE_MODEL], totals[SIDE_CCL],
                                     engine_machine(validation->trial->sides[SIDE_MODEL].route.engine)));
    plain_append_text(out, json->str);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        totals_free(watch->emitted[side] ? NULL : totals[side]);
}

static void append_elements(GString *out, const Validation *validation)
{
    const Pairing *pairing = &validation->setup.pairing;
    long width = (long)strlen("Element");
    FOR_EACH (pair, pairing->pairs)
        width = CLAMP(g_utf8_strlen(pair->elements[SIDE_MODEL]->base.name->text, -1), width, WIDEST_NAME);
    g_string_append_printf(out, "\n%-*s  %-10s  %9s%s\n", (int)width, "Element", "State", "Changes",
                           validation->request.shows_values ? "  Control totals [model, CCL]" : "");
    FOR_EACH (pair, pairing->pairs) {
        const Watch *watch = trial_watch(validation->trial, pair);
        const char *name = pair->elements[SIDE_MODEL]->base.name->text;
        plain_append_text(out, name);
        g_string_append_printf(out, "%*s  %-10s  %9" PRIu64, (int)MAX(width - g_utf8_strlen(name, -1), 0), "",
                               state_of(watch), watch->relations[SIDE_MODEL]->change_count);
        if (validation->request.shows_values && watch_can_show(watch, SIDE_MODEL) &&
            watch_can_show(watch, SIDE_CCL))
            append_totals(out, validation, watch);
        g_string_append(out, watch->matches_dump ? "  as in its dump\n" : "\n");
    }
}

static void append_remarks(GString *out, const Validation *validation, RemarkKind kind, const char *heading)
{
    FOR_EACH (remark, validation->remarks) {
        if (remark->kind != kind)
            continue;
        g_string_append_printf(out, "%s  ", heading);
        heading = "";
        const Location location = source_locate(validation->context, remark->pos);
        if (location.file)
            plain_append_place(out, &(A2cDiagnostic){.path = location.file->path,
                                                     .line = location.line,
                                                     .column = location.column});
        if (remark->subject) {
            plain_append_text(out, remark->subject->text);
            g_string_append(out, ": ");
        }
        plain_append_text(out, remark->text);
        g_string_append_c(out, '\n');
    }
}

void verdict_append(GString *out, const Validation *validation, const char *model_path, const char *ccl_path)
{
    append_headline(out, validation, model_path, ccl_path);
    append_elements(out, validation);
    g_string_append(out, validation->evidence->str);
    append_remarks(out, validation, REMARK_UNCOVERED, "\nNot covered\n");
    append_remarks(out, validation, REMARK_ASSUMPTION, "\nAssumptions\n");
}
