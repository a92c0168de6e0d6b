#include "validate/validation.h"

#include "base/output.h"
#include "events/write.h"
#include "validate/contrast.h"

#include <inttypes.h>

enum { EVENTS_SHOWN = 20, DIFFERENCES_SHRUNK = 10 };

static const char *const owners[SIDE_COUNT] = {"the model", "the CCL"};

// A delete is set against no row, unless the other side has nothing to show instead.
static Contrast contrast_of(const Validation *validation, const Pair *pair, const Mismatch *mismatch)
{
    const Element *element = pair->elements[SIDE_MODEL];
    Contrast contrast = {element->schema,
                         {owners[SIDE_MODEL], owners[SIDE_CCL]},
                         .tolerance = validation->setup.tolerance,
                         .is_keyed = element->shape != SHAPE_STREAM,
                         .shows_values = validation->request.shows_values};
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        const Noted *own = &mismatch->rows[side], *other = &mismatch->rows[!side];
        contrast.rows[side] =
            own->row && (!own->is_delete || !other->row || other->is_delete) ? own->row->fields : NULL;
    }
    return contrast;
}

static const char *describe(Arena *arena, const Contrast *contrast, const Mismatch *mismatch)
{
    const char *text = contrast_describe(arena, contrast);
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        if (mismatch->rows[side].is_delete)
            text = arena_format(arena, "%s; %s sends it as a delete", text, owners[side]);
        if (mismatch->rejections[side] && !mismatch->rejections[!side])
            text = arena_format(arena, "%s; only %s rejected the change, as %s", text, owners[side],
                                mismatch->rejections[side]);
    }
    return text;
}

static void point_at_column(Diagnostic *diagnostic, const Pair *pair, uint32_t column)
{
    Pos *places[SIDE_COUNT] = {&diagnostic->pos, &diagnostic->other_pos};
    for (SideId side = 0; column != NOT_FOUND && side < SIDE_COUNT; side++) {
        const Definition *definition = &pair->elements[side]->base;
        const Pos pos = pair->elements[side]->schema->columns.items[column].pos;
        // A column that is only passed on is declared upstream, where nothing differs.
        if (pos >= definition->pos && pos < definition->end)
            *places[side] = pos;
    }
}

// A file's clock starts at its first time, so one that has none at its start is given that of the trial.
static void append_events(GString *out, const Setup *setup, InputEvents events)
{
    bool has_time = false;
    FOR_EACH (event, events)
        has_time |= event->has_time;
    if (has_time && !events.items[0].has_time)
        event_append_csv(out, &setup->inputs,
                         &(InputEvent){CLOCK_ONLY, .has_time = true, .time = ENGINE_EPOCH});
    FOR_EACH (event, events)
        event_append_csv(out, &setup->inputs, event);
}

static void show(Validation *validation, const Pair *pair, const Contrast *contrast, InputEvents events)
{
    Arena *arena = &validation->context->arena;
    g_autoptr(GString) rows = g_string_new(NULL), csv = g_string_new(NULL);
    contrast_append_table(rows, contrast);
    const uint32_t count = MIN(events.count, EVENTS_SHOWN);
    append_events(csv, &validation->setup, (InputEvents){events.items, count});
    ARRAY_PUSH(arena, validation->verdict.differences,
               (ShownDifference){
                   pair->elements[SIDE_MODEL]->base.name->text, arena_string(arena, rows->str, rows->len),
                   arena_string(arena, csv->str, csv->len), events.count, events.count - count});
}

static const char *counterexample_path(const Validation *validation)
{
    return rows_path(&validation->context->arena, validation->request.folder, "counterexample");
}

// Returns the file's path, or null if there is none.
static const char *save(const Validation *validation, InputEvents events)
{
    if (!validation->request.folder)
        return NULL;
    g_autoptr(GString) csv = g_string_new(NULL);
    append_events(csv, &validation->setup, events);
    const char *path = counterexample_path(validation);
    return output_write(validation->context, path, csv->str, csv->len, true) ? path : NULL;
}

static const char *advice_for(const Validation *validation, const Mismatch *first,
                              const Counterexample *example, const char *saved)
{
    Arena *arena = &validation->context->arena;
    const char *when =
        first->path ? arena_format(arena, "It first showed at %s:%" PRIu64 ".", first->path, first->line)
                    : arena_format(arena, "It first showed at event %" PRIu64 ".", first->event_count);
    if (!example->trial)
        return when;
    const uint32_t count = example->events.count;
    return arena_format(arena, "%s %u event%s enough%s%s%s.", when, count, count == 1 ? " is" : "s are",
                        example->is_minimal ? "" : ", and perhaps fewer",
                        saved                        ? ": replay with --events "
                        : validation->request.folder ? ""
                                                     : "; --out DIR saves the counterexample",
                        saved ? saved : "");
}

// Returns whether it has been shrunk.
static bool report_difference(Validation *validation, const Pair *pair, uint32_t shrunk_count)
{
    Context *context = validation->context;
    const Mismatch *first = &trial_watch(validation->trial, pair)->mismatch;
    const Counterexample example =
        shrunk_count < DIFFERENCES_SHRUNK && validation_recall(validation, first->event_count)
            ? shrink(&context->arena, &validation->setup, pair,
                     (InputEvents){validation->script.events.items, (uint32_t)first->event_count})
            : (Counterexample){0};
    const Mismatch *mismatch = example.trial ? &trial_watch(example.trial, pair)->mismatch : first;
    const Contrast contrast = contrast_of(validation, pair, mismatch);
    Diagnostic *diagnostic = report_pair(context, DIAG_ROWS_DIFFER, pair, "'%s' differs: %s",
                                         pair->elements[SIDE_MODEL]->base.name->text,
                                         describe(&context->arena, &contrast, mismatch));
    point_at_column(diagnostic, pair, contrast_first_column(&contrast));
    diagnostic->help = advice_for(validation, first, &example,
                                  example.trial && !shrunk_count ? save(validation, example.events) : NULL);
    if (validation->request.shows_values)
        show(validation, pair, &contrast, example.events);
    trial_free(example.trial);
    return example.trial != NULL;
}

void report_differences(Validation *validation)
{
    uint32_t shrunk_count = 0;
    FOR_EACH (pair, validation->setup.pairing.pairs)
        if (trial_watch(validation->trial, pair)->mismatch.event_count)
            shrunk_count += report_difference(validation, pair, shrunk_count);
    // One from an earlier run would pass for this run's.
    if (!shrunk_count && validation->request.folder)
        output_remove(validation->context, counterexample_path(validation));
}
