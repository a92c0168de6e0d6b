// From a finished trial and its findings to the verdict.
#include "validate/validation.h"

#include "interp/value_text.h"

static Judgement judge(const Diagnostic *finding, bool is_strict)
{
    if (finding->is_allowed)
        return is_difference(finding) || finding->code == DIAG_UNVERIFIED ? JUDGED_ALLOWED : JUDGED_EQUAL;
    if (is_difference(finding))
        return JUDGED_DIFFERENT;
    if (finding->code == DIAG_UNVERIFIED || finding->code == DIAG_EVALUATION ||
        finding->code == DIAG_RUN_STOPPED)
        return JUDGED_UNVERIFIED;
    return is_strict && diagnostic_gravity(finding) == GRAVITY_WARNING ? JUDGED_STRICT : JUDGED_EQUAL;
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

static const char *totals_of(const Validation *validation, const Watch *watch)
{
    g_auto(Arena) arena = {0};
    Totals *totals[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++)
        totals[side] = watch->emitted[side] ? watch->emitted[side]
                                            : totals_new(&arena, watch->relations[SIDE_MODEL]->schema);
    if (!watch->emitted[SIDE_MODEL])
        totals_add_tables(totals, (const Table *[]){&watch->relations[SIDE_MODEL]->table,
                                                    &watch->relations[SIDE_CCL]->table});
    g_autoptr(GString) json = g_string_new(NULL);
    value_append_json(json,
                      totals_line_up(totals[SIDE_MODEL], totals[SIDE_CCL],
                                     engine_machine(validation->trial->sides[SIDE_MODEL].route.engine)));
    for (SideId side = 0; side < SIDE_COUNT; side++)
        totals_free(watch->emitted[side] ? NULL : totals[side]);
    return arena_string(&validation->context->arena, json->str, json->len);
}

void reach_verdict(Validation *validation, bool is_strict)
{
    Arena *arena = &validation->context->arena;
    const Trial *trial = validation->trial;
    Verdict *verdict = &validation->verdict;
    verdict->judgement = JUDGED_EQUAL;
    FOR_EACH (finding, validation->context->diagnostics)
        verdict->judgement = MAX(verdict->judgement, judge(*finding, is_strict));
    verdict->is_recorded = validation->request.events != NULL;
    verdict->shows_values = validation->request.shows_values;
    verdict->event_count = verdict->is_recorded ? trial->row_count : trial->event_count;
    verdict->rejected_count = trial->rejected_count;
    verdict->seed = validation->setup.surroundings.seed;
    verdict->evidence = arena_string(arena, validation->evidence->str, validation->evidence->len);
    FOR_EACH (pair, validation->setup.pairing.pairs) {
        const Watch *watch = trial_watch(trial, pair);
        const bool has_totals =
            verdict->shows_values && watch_can_show(watch, SIDE_MODEL) && watch_can_show(watch, SIDE_CCL);
        ARRAY_PUSH(arena, verdict->elements,
                   (ElementVerdict){pair->elements[SIDE_MODEL]->base.name->text, state_of(watch),
                                    watch->relations[SIDE_MODEL]->change_count,
                                    has_totals ? totals_of(validation, watch) : NULL, watch->matches_dump});
    }
}
