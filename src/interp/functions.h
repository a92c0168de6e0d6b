// The evaluators of built-in functions. A file for each family lists its own in a table.
#ifndef INTERP_FUNCTIONS_H
#define INTERP_FUNCTIONS_H

#include "interp/characters.h"
#include "interp/program.h"

// The arguments have the types of the signature. Under the null rules PASS and STRICT none is null.
typedef struct Call {
    Machine *machine;
    const Expr *expr; // for its position, its result type and which built-in it is
    const Value *arguments;
    uint32_t count;
} Call;

#define CALL_FAIL(call, ...) machine_fail((call)->machine, (call)->expr->pos, __VA_ARGS__)

static inline bool call_is(const Call *call, BuiltinId id)
{
    return call->expr->builtin->id == id;
}

static inline const char *call_name(const Call *call)
{
    return call->expr->builtin->name;
}

static inline bool call_spend(const Call *call, size_t steps)
{
    return machine_spend(call->machine, call->expr->pos, steps);
}

// An argument that is about to be read through, which takes steps.
static inline Characters call_text(const Call *call, uint32_t index)
{
    call_spend(call, call->arguments[index].string->length / LIMIT_BYTES_PER_STEP);
    return characters_of(call->arguments[index].string);
}

// Each of these three makes a result of the call's type.
static inline Value call_result(const Call *call, int64_t integer)
{
    return value_of(call->expr->type->kind, integer);
}

static inline Value call_string(const Call *call, const char *text, size_t length)
{
    return machine_string(call->machine, call->expr->pos, call->expr->type->kind, text, length);
}

static inline Value call_convert(const Call *call, Value value)
{
    return value_convert(call->machine, call->expr->pos, value, call->expr->type);
}

// Joins the arguments that aren't null; null if all are.
Value call_concatenate(const Call *call);

// Gives a borrowed value: a new object must be adopted by the machine.
typedef Value Evaluator(const Call *call);

typedef struct FunctionRow {
    BuiltinId id;
    Evaluator *evaluator; // null ends a table
    // Optional: why this call can't be run here, or null if it can.
    const char *(*obstacle)(Machine *machine, const Expr *call);
} FunctionRow;

extern const FunctionRow general_functions[], date_functions[], calendar_functions[], convert_functions[],
    xml_functions[], number_functions[], bit_functions[], string_functions[], regex_functions[],
    container_functions[], record_functions[];
extern const FunctionRow cache_functions[], iterator_functions[], map_functions[];

// Null for the aggregates, and for the functions that reach outside the project.
const FunctionRow *function_row(BuiltinId id);

#endif
