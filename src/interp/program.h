// Compiling checked expressions and SPLASH into trees of closures, in which every name is a place in
// memory and every node knows its own function.
#ifndef INTERP_PROGRAM_H
#define INTERP_PROGRAM_H

#include "interp/machine.h"
#include "ir/stmt.h"

typedef struct Closure Closure;
typedef struct Routine Routine;
typedef struct Aggregate Aggregate;
typedef Value Evaluate(const Closure *closure, Machine *machine);

// A branch is a handler or a label of a switch. Only a condition is ever seen to be false.
typedef enum ProbeKind { PROBE_CONDITION, PROBE_BRANCH, PROBE_PATTERN } ProbeKind;

// A place in the code, and what has been seen of it.
typedef struct Probe {
    Pos pos;
    ProbeKind kind;
    bool was_true, was_false;
} Probe;
typedef ARRAY(Probe *) Probes;

struct Closure {
    Evaluate *evaluate;
    const Expr *expr; // for its position, operator and type
    union {
        Value constant;
        Value *place;  // of a lasting variable
        uint32_t slot; // of a local one, or of an aggregate's result
        struct {
            uint32_t source, index;
        } column;
        void *data; // whatever else the function needs
    };
    uint32_t count;
    const Closure *operands[];
};

// Most operands are columns, which are not worth a call, and so have no function.
static inline Value evaluate(const Closure *closure, Machine *machine)
{
    if (closure->evaluate)
        return closure->evaluate(closure, machine);
    const Record *row = machine->rows[closure->column.source];
    return row ? row->fields[closure->column.index] : NULL_VALUE;
}

// The value of a count or a period. One that is null or less than 1 is a fatal fault.
int64_t positive_amount(const Closure *code, Machine *machine);

// Why some code can't be run here.
typedef struct Obstacle {
    Pos pos;
    const char *reason; // null if there is none
} Obstacle;

// The variables that outlast an event, for one project or one loaded module.
typedef struct Globals {
    GHashTable *places; // Variable to Value *
} Globals;

// A global that some code names.
typedef struct GlobalUse {
    const Value *place;
    bool may_change;
} GlobalUse;
typedef ARRAY(GlobalUse) GlobalUses;

// An entry of a lasting dictionary that some code names, by a field of a variable.
typedef struct KeyedUse {
    const Value *dictionary;
    const Expr *key;
} KeyedUse;

// Compiles the code of one element. Set the first three members, and leave the rest zero.
typedef struct Compiler {
    Machine *machine;
    Globals *globals;
    bool has_probes;

    Obstacle obstacle; // the first met
    GlobalUses global_uses;
    ARRAY(KeyedUse) keyed_uses;
    ARRAY(Aggregate *) aggregates; // over the query's group, in the order of their slots
    Probes probes;
    ARRAY(EventCache *) caches;
    bool reads_stamps; // ROWID or ROWTIME

    GHashTable *places, *slots, *routines; // of the element's variables, of local ones, and of functions
    ARRAY(const Function *) pending;
    uint32_t frame_size;
} Compiler;

// Compiles the functions that have been called so far.
void compiler_compile_calls(Compiler *compiler);

// Does that too, after which `obstacle` is final.
void compiler_finish(Compiler *compiler);

void compiler_obstruct(Compiler *compiler, Pos pos, const char *reason);
Probe *probe_new(Compiler *compiler, Pos pos, ProbeKind kind); // null unless probes are wanted

// The place of a variable that lasts, made on first use.
Value *compiler_place(Compiler *compiler, const Variable *variable);

// That of an element's variable, or null if no code has named it.
Value *compiler_find_place(const Compiler *compiler, const Variable *variable);

// Null gives null.
const Closure *compile_expr(Compiler *compiler, const Expr *expr);
const Closure *compile_condition(Compiler *compiler, const Expr *expr);

// A handler's body; or a statement of a DECLARE block, which gives its variables their first values.
const Routine *compile_routine(Compiler *compiler, const Stmt *body);
void routine_run(const Routine *routine, Machine *machine);

// Whether evaluating it twice on the same rows gives the same value, with no fault and no effect.
// Aggregate calls are not looked into.
bool expr_is_total(const Expr *expr);

#endif
