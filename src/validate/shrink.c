// Delta debugging: leave out halves, then quarters, and so on down to single events.
#include "validate/shrink.h"

// Events replayed and rows changed in all, beyond a few passes over the script. A count, not a time, so that
// the result is the same on every machine. Starting a trial counts as so many events for each element,
// and so much of the running code's work as one.
enum { EFFORT = 1500000, EFFORT_PASSES = 8, EFFORT_PER_ELEMENT = 10, WORK_PER_EFFORT = 8 };

typedef struct Shrinker {
    const Setup *setup;
    const Pair *pair;
    Counterexample best;
    InputEvent *spare;
    int64_t effort_left;
} Shrinker;

static int64_t effort_of(Trial *trial)
{
    uint64_t effort = trial->event_count;
    for (SideId side = 0; side < SIDE_COUNT; side++)
        effort += engine_machine(trial->sides[side].route.engine)->work / WORK_PER_EFFORT;
    FOR_EACH (pair, trial->setup->pairing.pairs)
        effort += EFFORT_PER_ELEMENT + trial_watch(trial, pair)->relations[SIDE_MODEL]->change_count;
    return (int64_t)effort;
}

// Takes the first `count` spare events as the best if they still show the difference, as far as they need to.
static bool try_spare(Shrinker *shrinker, uint32_t count)
{
    Trial *trial = trial_new(shrinker->setup, shrinker->pair);
    trial_run(trial, &(EventBatch){shrinker->spare, count});
    shrinker->effort_left -= effort_of(trial);
    if (!trial->mismatch_count) {
        trial_free(trial);
        return false;
    }
    InputEvent *former = shrinker->best.events.items;
    trial_free(shrinker->best.trial);
    shrinker->best = (Counterexample){{shrinker->spare, (uint32_t)trial->event_count}, .trial = trial};
    shrinker->spare = former;
    return true;
}

static bool try_without(Shrinker *shrinker, uint32_t first, uint32_t end)
{
    const InputEvents events = shrinker->best.events;
    memcpy(mempcpy(shrinker->spare, events.items, first * sizeof *events.items), events.items + end,
           (events.count - end) * sizeof *events.items);
    return try_spare(shrinker, events.count - (end - first));
}

// Returns whether anything went. What matters is mostly near the end, so the earliest are tried first.
static bool remove_runs(Shrinker *shrinker, uint32_t length)
{
    bool has_shrunk = false;
    for (uint32_t first = 0; first < shrinker->best.events.count && shrinker->effort_left > 0;) {
        if (try_without(shrinker, first, MIN(first + length, shrinker->best.events.count)))
            has_shrunk = true;
        else
            first += length;
    }
    return has_shrunk;
}

static bool is_plain_update(const InputEvent *event)
{
    return event->opcode == OPCODE_UPDATE && !event->is_shine;
}

// An update needs the event that inserted its row, and an upsert does not. Returns whether any was changed.
static bool try_upserts(Shrinker *shrinker, uint32_t first, uint32_t end)
{
    const InputEvents events = shrinker->best.events;
    bool has_update = false;
    for (uint32_t i = first; i < end; i++)
        has_update |= is_plain_update(&events.items[i]);
    if (!has_update || shrinker->effort_left <= 0)
        return false;
    memcpy(shrinker->spare, events.items, events.count * sizeof *events.items);
    for (uint32_t i = first; i < end; i++)
        if (is_plain_update(&events.items[i]))
            shrinker->spare[i].opcode = OPCODE_UPSERT;
    return try_spare(shrinker, events.count);
}

Counterexample shrink(Arena *arena, const Setup *setup, const Pair *pair, InputEvents events)
{
    const size_t size = events.count * sizeof *events.items;
    Shrinker shrinker = {setup, pair, {{arena_alloc(arena, size)}}, arena_copy(arena, events.items, size)};
    if (!events.count || !try_spare(&shrinker, events.count))
        return (Counterexample){0};
    shrinker.effort_left = EFFORT + effort_of(shrinker.best.trial) * EFFORT_PASSES;
    try_upserts(&shrinker, 0, shrinker.best.events.count);
    for (uint32_t length = shrinker.best.events.count / 2; length > 1;
         length = MIN(length, shrinker.best.events.count) / 2)
        remove_runs(&shrinker, length);
    for (bool has_changed = true; has_changed;) {
        has_changed = remove_runs(&shrinker, 1);
        for (uint32_t i = 0; !has_changed && i < shrinker.best.events.count; i++)
            has_changed = try_upserts(&shrinker, i, i + 1);
    }
    shrinker.best.is_minimal = shrinker.effort_left > 0;
    return shrinker.best;
}
