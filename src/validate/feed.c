// Events, recorded or generated, for the full trial and for shrinking.
#include "validate/validation.h"

#include "base/source.h"
#include "validate/generate.h"
#include "validate/sample.h"

// Most differences show early. Keeping only the first events bounds the memory of a run that finds none.
enum { EVENTS_KEPT = 50000, GENERATED_AT_ONCE = 4096 };

typedef bool Consumer(const EventBatch *batch, void *data);

static void bound_numbers(const Script *script)
{
    FOR_EACH (event, script->events)
        for (uint32_t i = 0; i < event_width(script->inputs, event); i++)
            bound_number(&event->values[i],
                         script->inputs->items[event->input].schema->columns.items[i].type);
}

static void generate(const Validation *validation, Consumer *consume, void *data)
{
    const Setup *setup = &validation->setup;
    g_auto(Arena) arena = {0};
    Hints hints = {&arena};
    for (SideId side = 0; side < SIDE_COUNT; side++)
        hints_gather(&hints, setup->pairing.projects[side]);
    uint64_t left = validation->request.generated_count;
    Generator *generator = generator_new(&setup->inputs, &hints, setup->surroundings.seed, left);
    for (bool is_wanted = true; left && is_wanted; left -= MIN(left, GENERATED_AT_ONCE)) {
        Script script = {&setup->inputs};
        generator_fill(generator, &script, (uint32_t)MIN(left, GENERATED_AT_ONCE));
        if (validation->bounds_numbers)
            bound_numbers(&script);
        is_wanted =
            script.events.count && consume(&(EventBatch){script.events.items, script.events.count}, data);
        script_finish(&script);
    }
    generator_free(generator);
}

static void feed(const Validation *validation, Consumer *consume, void *data)
{
    EventOptions options = validation->request.reading;
    options.consume = consume;
    options.data = data;
    if (validation->request.events)
        events_read(validation->context, &validation->setup.inputs, validation->request.events, &options);
    else
        generate(validation, consume, data);
}

typedef struct Keeper {
    Script *script;
    uint64_t wanted;
} Keeper;

static bool keep(const EventBatch *batch, void *data)
{
    const Keeper *keeper = data;
    for (uint32_t i = 0; i < batch->count && keeper->script->events.count < keeper->wanted; i++)
        script_add(keeper->script, &batch->events[i]);
    return keeper->script->events.count < keeper->wanted;
}

static bool keep_and_try(const EventBatch *batch, void *data)
{
    Validation *validation = data;
    keep(batch, &(Keeper){&validation->script, EVENTS_KEPT});
    return trial_run(validation->trial, batch);
}

static const Trial *run_afresh(Validation *validation)
{
    trial_free(validation->trial);
    script_finish(&validation->script);
    validation->trial = trial_new(&validation->setup, NULL);
    feed(validation, keep_and_try, validation);
    return validation->trial;
}

bool validation_run(Validation *validation)
{
    validation->script = (Script){&validation->setup.inputs};
    const Trial *trial = run_afresh(validation);
    // Made-up numbers may ask more of a sound model than any real ones would.
    if (!validation->request.events && trial->stop.is_set && trial->stopped_side == SIDE_MODEL &&
        !trial->mismatch_count) {
        remark(validation, REMARK_UNCOVERED, trial->stop.pos, NULL,
               "numbers that are null, below 1 or above %d, since with them %s", LARGEST_BOUNDED,
               trial->stop.message);
        validation->bounds_numbers = true;
        run_afresh(validation);
    }
    return !diagnostics_since(validation->context, 0, GRAVITY_FATAL);
}

// Standard input and pipes can be read only once.
static bool can_be_read_again(const Context *context, const char *const *paths)
{
    for (; paths && *paths; paths++) {
        const char *path = g_file_test(*paths, G_FILE_TEST_EXISTS) ? *paths : path_without_name(*paths);
        if (source_held(context, *paths) || source_held(context, path))
            continue;
        if (strcmp(path, "-") == 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
            return false;
    }
    return true;
}

bool validation_recall(Validation *validation, uint64_t count)
{
    if (count > validation->script.events.count && count <= LIMIT_SHRUNK_EVENTS &&
        can_be_read_again(validation->context, validation->request.events)) {
        script_finish(&validation->script);
        feed(validation, keep, &(Keeper){&validation->script, count});
    }
    return count <= validation->script.events.count;
}
