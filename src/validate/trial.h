// One run of both sides on the same events, compared after each event and each step of the clock.
#ifndef VALIDATE_TRIAL_H
#define VALIDATE_TRIAL_H

#include "events/route.h"
#include "events/rows.h"
#include "validate/pairing.h"
#include "validate/totals.h"

// What all the trials of one validation share.
typedef struct Setup {
    Pairing pairing;
    EventInputs inputs; // the model's
    Surroundings surroundings;
    const NameMap *spellings; // the model's names that are others in the project
    bool merges_full_join_keys;
    bool stamps_rows; // for the checks
    bool is_edited;   // the CCL may have conditions of its own, so its coverage counts too
    double tolerance;
} Setup;

// A row as a side gave it.
typedef struct Noted {
    Record *row; // owned
    bool is_delete;
} Noted;

// The first thing in which a pair differed.
typedef struct Mismatch {
    uint64_t event_count; // that had been given by then, this one included; 0 while there is none
    const char *path;     // of that event, if it came from a file
    uint64_t line;
    Noted rows[SIDE_COUNT];             // a side that has no such row has null
    const char *rejections[SIDE_COUNT]; // why a side refused that element's block, if it did
} Mismatch;

typedef struct Watch {
    const Pair *pair;
    Relation *relations[SIDE_COUNT];
    bool is_compared, is_touched;
    ARRAY(Noted) noted[SIDE_COUNT]; // since the last comparison
    const char *rejections[SIDE_COUNT];
    Totals *emitted[SIDE_COUNT]; // of a stream, in a full trial
    Rows kept[SIDE_COUNT];       // likewise, if the pair asks for them
    Mismatch mismatch;
    bool matches_dump;
} Watch;

typedef struct Trial Trial;

typedef struct TrialSide {
    Trial *trial;
    SideId id;
    Route route;
} TrialSide;

struct Trial {
    const Setup *setup;
    Arena arena;
    TrialSide sides[SIDE_COUNT];
    Watch *watches; // one for each pair
    ARRAY(Watch *) touched;
    uint64_t event_count, row_count, rejected_count; // all; those with a row; those that the model refused
    uint32_t mismatch_count;
    bool is_focused;
    Fault stop; // the limit that a side has passed, if one has
    SideId stopped_side;
};

// With a `focus`, only that pair is compared. Without, the trial is a full one, which also gathers coverage
// and totals, and stops comparing what lies below a pair that differs.
Trial *trial_new(const Setup *setup, const Pair *focus);
void trial_free(Trial *trial);

// False once a side has stopped. A focused trial also ends at its mismatch.
bool trial_run(Trial *trial, const EventBatch *batch);

// Says what went wrong without quoting data, as a fault's message may.
static inline const char *fault_reason(const Fault *fault)
{
    return strchr(fault->kind, '%') ? "its code failed" : fault->kind;
}

// The same for the fault that stopped a trial. The numbers in its message are limits, and not data.
static inline const char *stop_reason(const Trial *trial)
{
    return strstr(trial->stop.kind, "%s") ? fault_reason(&trial->stop) : trial->stop.message;
}

// Whether a side has rows to show, with the model's columns.
bool watch_can_show(const Watch *watch, SideId side);

// Those rows, after a full trial. The caller finishes them.
Rows watch_rows(const Watch *watch, SideId side);

static inline Watch *trial_watch(const Trial *trial, const Pair *pair)
{
    return &trial->watches[ARRAY_INDEX(trial->setup->pairing.pairs, pair)];
}

#endif
