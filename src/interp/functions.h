// The evaluators of built-in functions. A file for each family lists its own in a table.
#ifndef INTERP_FUNCTIONS_H
#define INTERP_FUNCTIONS_H

#include "interp/program.h"

// The arguments have the types of the signature. Under the null rules PASS and STRICT none is null.
typedef struct Call {
    Machine *machine;
    const Expr *expr; // for its position, its result type and which built-in it is
    const Value *arguments;
    uint32_t count;
} Call;

// Gives a borrowed value: a new object must be adopted by the machine.
typedef Value Evaluator(const Call *call);

typedef struct FunctionRow {
    BuiltinId id;
    Evaluator *evaluator; // null ends a table
    // Optional: why this call can't be run here, or null if it can.
    const char *(*obstacle)(Machine *machine, const Expr *call);
} FunctionRow;

extern const FunctionRow general_functions[];

// Null for the aggregates, and for the functions that reach outside the project.
const FunctionRow *function_row(BuiltinId id);

#endif
