// Runs a resolved project of either language on events, incrementally, on a simulated clock.
//
// Each event, and each time at which something falls due, is one wave: every element that is affected runs
// once, in dependency order. A fault rejects all that one element did in the wave; the others stand.
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "interp/prefetcher.h"
#include "interp/program.h"
#include "ir/project.h"

// An insert has no `before` and a delete no `after`. What a stream emits has only `after`.
typedef struct Change {
    Record *before, *after;
    EntryId entry;
} Change;
typedef ARRAY(Change) Changes;

// A running element, as its clients may see it.
typedef struct Relation {
    const Element *element; // for one of the engine's own parts: the element that it serves
    const Schema *schema;
    Shape shape;                  // a keyed stream runs as a delta stream
    Table table;                  // a window's rows
    Changes changes;              // in the current wave, netted by key
    Obstacle obstacle;            // why it is left out of the run, if it is
    const struct Relation *cause; // the element that has that obstacle, if it is another
    Probes probes;
    uint64_t change_count, merged_rows; // so far; and the rows that only a merged full join key has kept
    void *data;                         // the client's
} Relation;

// Says why an element is left out of the run, under the given code.
Diagnostic *relation_report_obstacle(Context *context, DiagnosticCode code, const Relation *relation);

typedef struct Rejection {
    const Element *element; // null for a global declaration
    const Fault *fault;
    bool is_input; // the event itself is bad
} Rejection;

typedef struct EngineOptions {
    Surroundings surroundings;
    bool merges_full_join_keys; // a model's full outer joins keep the rows that lack the key's side
    bool has_probes;
    bool stamps_rows;         // the client reads their ROWID or time
    bool settles_windows;     // the client looks at windows only after engine_settle
    const NameMap *spellings; // names under which elements draw random() in place of their own; may be null
    // Both get `data`. The first is called at the end of a wave, in dependency order, for each relation that
    // has changed and has `data` of its own. The second is optional.
    void (*on_change)(const Relation *relation, void *data);
    void (*on_rejection)(const Rejection *rejection, void *data);
    void *data;
} EngineOptions;

typedef struct Engine Engine;

// Where events go in.
typedef struct Node Input;

typedef struct Event {
    Input *input;
    Opcode opcode;       // 0 for the input's default
    bool is_shine;       // an update's nulls keep the stored values
    const Value *fields; // one for each column, of its type; they may be lent
} Event;

// The project must be free of errors that leave a gap, and must outlive the engine, which does not change it.
Engine *engine_new(const Project *project, const EngineOptions *options);
void engine_free(Engine *engine);

// Null unless the element is one of the project's own; for the second, an input.
Relation *engine_relation(const Engine *engine, const Element *element);
Input *engine_input(const Engine *engine, const Element *element);

// Upsert, or insert where the input takes nothing else.
Opcode engine_default_opcode(const Element *input);

// Both return false once a limit has been passed. That fault has gone to `on_rejection`, and nothing more
// runs. The clock starts at the first time given, or at ENGINE_EPOCH if an event comes first. It never goes
// back.
bool engine_advance(Engine *engine, int64_t microseconds);
bool engine_apply(Engine *engine, const Event *event);

// Ends the events, and brings every window up to date.
void engine_settle(Engine *engine);

#define ENGINE_EPOCH (946684800LL * G_USEC_PER_SEC) // 2000-01-01

// Optional, for speed: announce a few events, and then call engine_prefetch. They are ready to be applied
// after so many such calls.
enum { ENGINE_LOOKAHEAD = PREFETCH_STEPS };
void engine_announce(const Event *event);
void engine_prefetch(Engine *engine);

Machine *engine_machine(Engine *engine);

#endif
