// The state that compiled code runs in.
//
// Evaluation gives borrowed values. A new object, or one that its holder might drop meanwhile, is held by
// the machine until the current statement or row is done, so that no evaluator releases anything. After a
// fault, evaluators give null and change nothing.
#ifndef INTERP_MACHINE_H
#define INTERP_MACHINE_H

#include "base/limits.h"
#include "interp/exact.h"
#include "interp/value.h"

typedef struct Fault {
    bool is_set;
    bool is_fatal; // a limit has been passed, and the run must stop
    Pos pos;
    const char *kind; // the message's format, which is the same for all faults of a kind
    char *message;    // may quote data
} Fault;

// What belongs to the element whose code is running.
typedef struct Actor {
    int64_t last_number;   // of nextval()
    uint32_t identity;     // with the seed and the event, it decides random()
    uint64_t random_event; // the event that `random_count` calls have been made in
    uint32_t random_count;
    void (*output)(struct Actor *actor, const Record *record);
} Actor;

// What the world outside gives to running code.
typedef struct Surroundings {
    uint64_t seed;
    const char *const *calendars;                // "NAME=FILE" or "FILE", ending in a null; may be null
    void (*print)(const char *text, void *data); // may be null
    void *data;
} Surroundings;

typedef struct Machine {
    Arena arena; // compiled code, variables and records
    Surroundings surroundings;
    int64_t now;    // in microseconds
    uint64_t event; // how many there have been
    Actor *actor;

    const Record *rows[LIMIT_JOIN_SOURCES]; // of the query's sources; null for one that is absent
    const Value *aggregates;                // the results for the current group
    const Record *cached_row;               // inside an aggregate over an event cache
    int64_t rank;

    Value *frame, *stack_top, *stack_end; // local variables
    Value result;                         // of the function that is returning
    uint32_t call_depth;
    const char *stack_base;                // of the C stack, at the outermost call
    int64_t fuel;                          // steps left for this event
    uint64_t work;                         // steps taken and rows passed over, in all
    uint32_t rows_visited, largest_window; // in this event

    Fault fault;
    Pos wrapped_sum; // of a sum_map() that has passed 64 bits, for the client to warn of; or 0
    ARRAY(Value) held;
    ARRAY(Value *) owned;  // constants and lasting variables, released at the end
    GHashTable *pools;     // by schema
    GHashTable *resources; // see machine_resource
} Machine;

void machine_init(Machine *machine, Surroundings surroundings);
void machine_finish(Machine *machine);

// Gives a fresh allowance of steps.
void machine_start_event(Machine *machine);

// The first fault stands. Both return null, for an evaluator to return.
Value machine_fail(Machine *machine, Pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);
Value machine_abort(Machine *machine, Pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);
void machine_clear_fault(Machine *machine);

// Spends steps. False, with a fatal fault, when there are none left.
bool machine_spend(Machine *machine, Pos pos, size_t steps);

// Spends what it takes to look at one row of a window. The largest window that an event reads adds to its
// allowance, so that a few passes over any window fit.
bool machine_visit_row(Machine *machine, Pos pos, uint32_t window_size);

Value machine_adopt_object(Machine *machine, Value value);

// Takes over the caller's reference, and gives the value back as borrowed.
static inline Value machine_adopt(Machine *machine, Value value)
{
    return value_is_object(value) ? machine_adopt_object(machine, value) : value;
}

static inline Value machine_hold(Machine *machine, Value value)
{
    return machine_adopt(machine, value_retain(value));
}

// Drops what has been held since `held.count` was `mark`.
static inline void machine_release(Machine *machine, uint32_t mark)
{
    while (machine->held.count > mark)
        value_release(machine->held.items[--machine->held.count]);
}

// A held string, binary or XML value; or null and a fatal fault past the limits. With no `text`, its bytes
// are left to be filled in.
Value machine_string(Machine *machine, Pos pos, TypeKind kind, const char *text, size_t length);

// A held value of a money or decimal type. Money wraps; a decimal that is too large is a fault.
Value machine_exact(Machine *machine, Pos pos, const Type *type, Exact exact);

// A place, at first null, that owns its value until the machine is finished.
Value *machine_new_place(Machine *machine);

RecordPool *machine_pool(Machine *machine, const Schema *schema);

// Gives the records of all pools so far room for a stamp. None may have been made yet.
void machine_stamp_records(Machine *machine);

// Something that functions keep between calls, such as a compiled pattern or a calendar, by a key of their
// choice. machine_resource gives null until machine_keep has been called with that key.
void *machine_resource(Machine *machine, const char *key);
void machine_keep(Machine *machine, const char *key, void *resource, GDestroyNotify destroy);

// convert.c: a cast, to any type but a record's. What it gives is borrowed.
Value value_convert_kind(Machine *machine, Pos pos, Value value, const Type *type);

static inline Value value_convert(Machine *machine, Pos pos, Value value, const Type *type)
{
    const uint32_t with_parts = 1U << TYPE_DECIMAL | 1U << TYPE_MAP | 1U << TYPE_LIST;
    const bool fits =
        value.kind == type->kind && value.scale == type->scale && !(with_parts >> value.kind & 1);
    return fits ? value : value_convert_kind(machine, pos, value, type);
}

// arithmetic.c: + - * / % ^ on two values of the given type, neither of them null.
Value value_calculate(Machine *machine, Pos pos, Operator op, const Type *type, Value a, Value b);

#endif
