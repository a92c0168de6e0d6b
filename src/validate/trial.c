#include "validate/trial.h"

#include "validate/compare.h"

static bool holds_rows(const Watch *watch)
{
    return watch->relations[SIDE_MODEL]->shape == SHAPE_WINDOW;
}

static uint32_t width_of(const Watch *watch)
{
    return watch->relations[SIDE_MODEL]->schema->columns.count;
}

static void touch(Trial *trial, Watch *watch)
{
    if (!watch->is_touched)
        ARRAY_PUSH(&trial->arena, trial->touched, watch);
    watch->is_touched = true;
}

static void note_changes(const Relation *relation, void *data)
{
    const TrialSide *side = data;
    Watch *watch = relation->data;
    if (watch->kept[side->id].items)
        rows_add_changes(&watch->kept[side->id], relation);
    FOR_EACH (change, relation->changes) {
        if (watch->emitted[side->id] && change->after)
            totals_add(watch->emitted[side->id], change->after);
        // An update that changes nothing is no net change.
        if (!watch->is_compared || (relation->shape != SHAPE_STREAM && !holds_rows(watch) &&
                                    rows_agree(change->before, change->after, width_of(watch), 0)))
            continue;
        ARRAY_PUSH(&side->trial->arena, watch->noted[side->id],
                   (Noted){record_retain(change->after ? change->after : change->before), !change->after});
        touch(side->trial, watch);
    }
}

static void note_rejection(const Rejection *rejection, void *data)
{
    const TrialSide *side = data;
    Trial *trial = side->trial;
    if (rejection->fault->is_fatal && !trial->stop.is_set) {
        trial->stop = *rejection->fault;
        trial->stopped_side = side->id;
        trial->stop.message = arena_format(&trial->arena, "%s", rejection->fault->message);
    }
    trial->rejected_count += rejection->is_input && side->id == SIDE_MODEL;
    const Relation *relation =
        rejection->element ? engine_relation(side->route.engine, rejection->element) : NULL;
    Watch *watch = relation ? relation->data : NULL;
    if (watch && watch->is_compared) {
        watch->rejections[side->id] = fault_reason(rejection->fault);
        touch(trial, watch);
    }
}

static bool agree(const Watch *watch, Noted a, Noted b, double tolerance)
{
    if (a.is_delete != b.is_delete)
        return false;
    return a.is_delete ? table_compare_keys(&watch->relations[SIDE_MODEL]->table, a.row, b.row) == 0
                       : rows_agree(a.row, b.row, width_of(watch), tolerance);
}

// How many of the two sides' changes agree, from the first.
static uint32_t count_agreeing(const Watch *watch, double tolerance)
{
    uint32_t count = 0;
    while (
        count < MIN(watch->noted[SIDE_MODEL].count, watch->noted[SIDE_CCL].count) &&
        agree(watch, watch->noted[SIDE_MODEL].items[count], watch->noted[SIDE_CCL].items[count], tolerance))
        count++;
    return count;
}

static bool all_agree(const Watch *watch, double tolerance)
{
    return watch->noted[SIDE_MODEL].count == watch->noted[SIDE_CCL].count &&
           count_agreeing(watch, tolerance) == watch->noted[SIDE_MODEL].count;
}

// The windows were equal before, so they still are if they agree on every key that either has changed.
static bool find_unequal_rows(const Watch *watch, double tolerance, Noted *rows)
{
    for (SideId changed = 0; changed < SIDE_COUNT; changed++) {
        FOR_EACH (noted, watch->noted[changed]) {
            for (SideId side = 0; side < SIDE_COUNT; side++) {
                const Table *table = &watch->relations[side]->table;
                rows[side] =
                    (Noted){table_row(table, table_find(table, table_key(table, noted->row->fields)))};
            }
            if (!rows_agree(rows[SIDE_MODEL].row, rows[SIDE_CCL].row, width_of(watch), tolerance))
                return true;
        }
    }
    return false;
}

static int compare_noted(const void *left, const void *right, void *data)
{
    const Noted *a = left, *b = right;
    const int order = table_compare_keys(data, a->row, b->row);
    return order                          ? order
           : a->is_delete != b->is_delete ? a->is_delete - b->is_delete
                                          : value_compare(value_of_record(a->row), value_of_record(b->row));
}

// What one event makes a stream emit is one transaction, whose order does not count.
static bool find_unequal_emissions(Watch *watch, double tolerance, Noted *rows)
{
    Table *table = &watch->relations[SIDE_MODEL]->table;
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (watch->noted[side].count)
            g_qsort_with_data(watch->noted[side].items, (int)watch->noted[side].count, sizeof(Noted),
                              compare_noted, table);
    const uint32_t agreeing = count_agreeing(watch, tolerance);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        rows[side] = agreeing < watch->noted[side].count ? watch->noted[side].items[agreeing] : (Noted){0};
    if (rows[SIDE_MODEL].row && rows[SIDE_CCL].row &&
        watch->noted[SIDE_MODEL].count != watch->noted[SIDE_CCL].count) {
        // One side has more, so the row that sorts first is likely one that the other lacks.
        const SideId later =
            compare_noted(&rows[SIDE_MODEL], &rows[SIDE_CCL], table) > 0 ? SIDE_MODEL : SIDE_CCL;
        rows[later] = (Noted){0};
    }
    return rows[SIDE_MODEL].row || rows[SIDE_CCL].row;
}

// Only in a full trial: what follows from a difference is not one of its own.
static void stop_comparing_followers(Trial *trial, const Watch *watch)
{
    Pair *pair = (Pair *)watch->pair;
    pair->is_different = true;
    g_auto(GQueue) waiting = G_QUEUE_INIT;
    for (; pair; pair = g_queue_pop_head(&waiting)) {
        FOR_EACH (reader, pair->readers) {
            if (!(*reader)->follows_difference)
                g_queue_push_tail(&waiting, *reader);
            (*reader)->follows_difference = true;
            trial_watch(trial, *reader)->is_compared = false;
        }
    }
}

static void compare(Trial *trial, Watch *watch, const InputEvent *event)
{
    const double tolerance = trial->setup->tolerance;
    Noted rows[SIDE_COUNT];
    if (all_agree(watch, tolerance) || !(holds_rows(watch) ? find_unequal_rows(watch, tolerance, rows)
                                                           : find_unequal_emissions(watch, tolerance, rows)))
        return;
    watch->mismatch = (Mismatch){trial->event_count, event->path, event->line};
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        watch->mismatch.rows[side] = (Noted){record_retain(rows[side].row), rows[side].is_delete};
        watch->mismatch.rejections[side] = watch->rejections[side];
    }
    watch->is_compared = false;
    trial->mismatch_count++;
    if (!trial->is_focused)
        stop_comparing_followers(trial, watch);
}

static void forget_notes(Watch *watch)
{
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (noted, watch->noted[side])
            record_release(noted->row);
        watch->noted[side].count = 0;
        watch->rejections[side] = NULL;
    }
    watch->is_touched = false;
}

static int compare_places(const void *left, const void *right)
{
    const Watch *a = *(Watch *const *)left, *b = *(Watch *const *)right;
    return (a > b) - (a < b);
}

// In dependency order, so that the most upstream difference is found first.
static void compare_touched(Trial *trial, const InputEvent *event)
{
    bool is_settled = true;
    FOR_EACH (watch, trial->touched)
        is_settled = is_settled && all_agree(*watch, trial->setup->tolerance);
    if (!is_settled)
        qsort(trial->touched.items, trial->touched.count, sizeof *trial->touched.items, compare_places);
    FOR_EACH (watch, trial->touched) {
        if (!is_settled && (*watch)->is_compared && !trial->stop.is_set)
            compare(trial, *watch, event);
        forget_notes(*watch);
    }
    trial->touched.count = 0;
}

static bool is_going(const Trial *trial)
{
    return !trial->stop.is_set && !(trial->is_focused && trial->mismatch_count);
}

// The clock's step is compared on its own, so that the event can't hide what it brought about.
static void run_event(Trial *trial, const EventBatch *batch, uint32_t index)
{
    const InputEvent *event = &batch->events[index];
    trial->event_count++;
    trial->row_count += event->input != CLOCK_ONLY;
    if (event->has_time) {
        for (SideId side = 0; side < SIDE_COUNT; side++)
            engine_advance(trial->sides[side].route.engine, event->time);
        compare_touched(trial, event);
    }
    // An event with no opcode means what it means to the model.
    if (event->input != CLOCK_ONLY && !event->opcode)
        batch->events[index].opcode = engine_default_opcode(trial->setup->inputs.items[event->input].element);
    for (SideId side = 0; side < SIDE_COUNT && event->input != CLOCK_ONLY; side++)
        route_apply(&trial->sides[side].route, batch, index);
    compare_touched(trial, event);
}

bool trial_run(Trial *trial, const EventBatch *batch)
{
    for (uint32_t i = 0; i < batch->count && is_going(trial); i++)
        run_event(trial, batch, i);
    return is_going(trial);
}

static void start_side(Trial *trial, SideId id)
{
    const Setup *setup = trial->setup;
    TrialSide *side = &trial->sides[id];
    const EngineOptions options = {
        .surroundings = setup->surroundings,
        .merges_full_join_keys = setup->merges_full_join_keys,
        .stamps_rows = setup->stamps_rows,
        .has_probes = (id == SIDE_MODEL || setup->is_edited) && !trial->is_focused,
        .spellings = id == SIDE_MODEL ? setup->spellings : NULL,
        .on_change = note_changes,
        .on_rejection = note_rejection,
        .data = side,
    };
    Engine *engine = engine_new(setup->pairing.projects[id], &options);
    *side = (TrialSide){trial, id, route_new(&trial->arena, engine, &setup->inputs)};
    for (uint32_t i = 0; id == SIDE_CCL && i < setup->inputs.count; i++) {
        const Pair *pair = name_map_get(&setup->pairing.by_name, setup->inputs.items[i].element->base.name);
        side->route.inputs[i] = pair->entrance ? engine_input(engine, pair->entrance) : NULL;
    }
}

bool watch_can_show(const Watch *watch, SideId side)
{
    return (side == SIDE_MODEL || watch->pair->is_comparable) && !watch->relations[side]->obstacle.reason;
}

Rows watch_rows(const Watch *watch, SideId side)
{
    return holds_rows(watch) ? rows_of(watch->relations[side]) : rows_copy(&watch->kept[side]);
}

static void start_watch(Trial *trial, const Pair *pair, const Pair *focus)
{
    Watch *watch = trial_watch(trial, pair);
    *watch = (Watch){pair};
    for (SideId side = 0; side < SIDE_COUNT; side++)
        watch->relations[side] = pair->elements[side]
                                     ? engine_relation(trial->sides[side].route.engine, pair->elements[side])
                                     : NULL;
    watch->is_compared = (focus ? pair == focus : !pair->follows_difference) &&
                         watch_can_show(watch, SIDE_MODEL) && watch_can_show(watch, SIDE_CCL);
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        if (focus ? !watch->is_compared : !watch_can_show(watch, side))
            continue;
        watch->relations[side]->data = watch;
        if (focus || holds_rows(watch))
            continue;
        watch->emitted[side] = totals_new(&trial->arena, watch->relations[SIDE_MODEL]->schema);
        if (pair->keeps_emissions)
            watch->kept[side] = rows_of(watch->relations[side]);
    }
}

Trial *trial_new(const Setup *setup, const Pair *focus)
{
    Trial *trial = g_new0(Trial, 1);
    trial->setup = setup;
    trial->is_focused = focus != NULL;
    trial->watches = NEW_MANY(&trial->arena, Watch, setup->pairing.pairs.count);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        start_side(trial, side);
    FOR_EACH (pair, setup->pairing.pairs)
        start_watch(trial, pair, focus);
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    FOR_EACH (pair, trial->setup->pairing.pairs) {
        Watch *watch = trial_watch(trial, pair);
        for (SideId side = 0; side < SIDE_COUNT; side++) {
            rows_finish(&watch->kept[side]);
            record_release(watch->mismatch.rows[side].row);
            totals_free(watch->emitted[side]);
        }
    }
    for (SideId side = 0; side < SIDE_COUNT; side++)
        engine_free(trial->sides[side].route.engine);
    arena_finish(&trial->arena);
    g_free(trial);
}
