// No green without evidence: what a trial did not reach, and what it took for granted.
#include "validate/validation.h"

#include "base/source.h"

#include <inttypes.h>

static const char *name_of_pair(const Pair *pair)
{
    return pair->elements[SIDE_MODEL]->base.name->text;
}

static bool report_obstacles(Context *context, const Watch *watch)
{
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        if (watch->relations[side]->obstacle.reason) {
            relation_report_obstacle(context, DIAG_UNVERIFIED, watch->relations[side])->subject =
                watch->pair->elements[SIDE_MODEL]->base.name;
            return true;
        }
    }
    return false;
}

// Null if all has been seen of it.
static const char *lack_of(const Probe *probe)
{
    if (probe->kind != PROBE_CONDITION)
        return probe->was_true                ? NULL
               : probe->kind == PROBE_PATTERN ? "this pattern never fired"
                                              : "this branch was never taken";
    if (probe->was_true == probe->was_false)
        return probe->was_true ? NULL : "this condition was never reached";
    return probe->was_true ? "this condition was never false" : "this condition was never true";
}

static void examine(Validation *validation, const Watch *watch)
{
    Context *context = validation->context;
    const Pair *pair = watch->pair;
    const Definition *stream = &pair->elements[SIDE_MODEL]->base;
    const Relation *relation = watch->relations[SIDE_MODEL];
    if (report_obstacles(context, watch))
        return;
    if (!relation->change_count) {
        report_pair(context, DIAG_UNVERIFIED, pair,
                    "'%s' never held or emitted a row, so nothing shows that it is right", name_of_pair(pair))
            ->other_pos = 0;
        remark(validation, REMARK_UNCOVERED, stream->pos, stream->name, "it had no rows");
    }
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (probe, watch->relations[side]->probes) {
            validation->verdict.probe_count++;
            if (lack_of(*probe))
                remark(validation, REMARK_UNCOVERED, (*probe)->pos, stream->name, "%s", lack_of(*probe));
            else
                validation->verdict.covered_count++;
        }
    }
    if (relation->merged_rows) {
        const char *text = arena_format(
            &context->arena,
            "%" PRIu64
            " row%s that Aleri is documented to drop %s kept on both sides, by --full-join-keys both",
            relation->merged_rows, relation->merged_rows == 1 ? "" : "s",
            relation->merged_rows == 1 ? "was" : "were");
        report_pair(context, DIAG_FULL_JOIN_KEY, pair, "in '%s', %s", name_of_pair(pair), text)->other_pos =
            0;
        remark(validation, REMARK_ASSUMPTION, stream->pos, stream->name, "%s", text);
    }
}

// A model that made-up events stop may well be sound, so that is no failure of the job.
static void report_stop(const Validation *validation)
{
    const Trial *trial = validation->trial;
    const bool is_model = trial->stopped_side == SIDE_MODEL;
    report(validation->context, is_model && !validation->request.events ? DIAG_UNVERIFIED : DIAG_RUN_STOPPED,
           trial->stop.pos, "the %s stopped at event %" PRIu64 ": %s", is_model ? "model" : "CCL",
           trial->event_count, validation->request.shows_values ? trial->stop.message : stop_reason(trial));
}

static void examine_events(Validation *validation)
{
    const Trial *trial = validation->trial;
    if (validation->request.events && trial->rejected_count * 2 > trial->row_count)
        report_file(validation->context, DIAG_UNVERIFIED, validation->request.events[0],
                    "the model rejected %" PRIu64 " of the %" PRIu64 " events; 'aleri2ccl run' says why",
                    trial->rejected_count, trial->row_count);
    FOR_EACH (input, validation->setup.inputs)
        if (!validation->request.events &&
            (input->element->is_insert_only || input->element->shape == SHAPE_STREAM))
            remark(validation, REMARK_ASSUMPTION, input->element->base.pos, input->element->base.name,
                   "its publishers send only inserts");
}

// Unless a source has no input, which explains a spare one, and has been reported.
static void report_spare_inputs(const Validation *validation)
{
    Context *context = validation->context;
    const Pairing *pairing = &validation->setup.pairing;
    NameMap fed = {0};
    FOR_EACH (pair, pairing->pairs) {
        if (pair->entrance)
            name_map_set(&context->arena, &fed, pair->entrance->base.name, pair);
        else if (pair->elements[SIDE_MODEL]->visibility == VISIBILITY_INPUT)
            return;
    }
    FOR_EACH (element, pairing->projects[SIDE_CCL]->elements) {
        const Definition *input = &(*element)->base;
        if ((*element)->visibility == VISIBILITY_INPUT && !name_map_get(&fed, input->name))
            report(context, DIAG_UNVERIFIED, input->pos,
                   "the model has no source for the input '%s', so it got no events", input->name->text)
                ->subject = input->name;
    }
}

bool is_difference(const Diagnostic *finding)
{
    return finding->code == DIAG_ROWS_DIFFER || finding->code == DIAG_SHAPE_DIFFERS ||
           finding->code == DIAG_ELEMENT_MISSING || finding->code == DIAG_DUMP_DIFFERS ||
           finding->code == DIAG_CHECK_FAILED;
}

void report_unjudged(const Validation *validation)
{
    FOR_EACH (finding, validation->context->diagnostics)
        if (is_difference(*finding) && !(*finding)->is_allowed)
            return;
    FOR_EACH (pair, validation->setup.pairing.pairs)
        if (pair->follows_difference)
            report_pair(validation->context, DIAG_UNVERIFIED, pair,
                        "'%s' lies below a difference, so nothing shows that it is right", name_of_pair(pair))
                ->other_pos = 0;
}

void report_coverage(Validation *validation)
{
    const Pairing *pairing = &validation->setup.pairing;
    if (validation->trial->stop.is_set) {
        report_stop(validation);
        return;
    }
    if (!pairing->pairs.count)
        report_file(validation->context, DIAG_UNVERIFIED, validation->context->files.items[0]->path,
                    "the model has no streams");
    examine_events(validation);
    report_spare_inputs(validation);
    FOR_EACH (pair, pairing->pairs)
        if (pair->is_comparable && !pair->is_different && !pair->follows_difference)
            examine(validation, trial_watch(validation->trial, pair));
}
