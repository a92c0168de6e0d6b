// What the files of the closure compiler share.
#ifndef INTERP_COMPILER_H
#define INTERP_COMPILER_H

#include "interp/program.h"

// How a statement ended.
typedef enum Flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_EXIT } Flow;

typedef struct Step Step;

struct Routine {
    const Step *body;
    uint32_t frame_size;
};

// compile_expr.c
Closure *closure_new(Compiler *compiler, const Expr *expr, Evaluate *function, uint32_t count);

// With the expression's operands compiled.
Closure *closure_over(Compiler *compiler, const Expr *expr, Evaluate *function);

// Notes that the code can't be run here, and gives a closure that must never be evaluated.
const Closure *compile_obstacle(Compiler *compiler, const Expr *expr, const char *reason);

// compile_chain.c: binary operators and casts.
const Closure *compile_chain(Compiler *compiler, const Expr *expr);

// compile_place.c
const Closure *compile_variable(Compiler *compiler, const Expr *expr);
const Closure *compile_field(Compiler *compiler, const Expr *expr);
const Closure *compile_lookup(Compiler *compiler, const Expr *expr);
const Closure *compile_change(Compiler *compiler, const Expr *expr); // := ++ --
const Closure *compile_set_opcode(Compiler *compiler, const Expr *expr);
uint32_t compiler_slot(Compiler *compiler, const Variable *variable);

// Whether a row has the values of those fields of `wanted` that are listed in `fields`.
bool row_matches(const Record *row, const Value *wanted, const Indexes *fields);

// compile_call.c
const Closure *compile_builtin(Compiler *compiler, const Expr *expr);
const Closure *compile_function_call(Compiler *compiler, const Expr *expr);

// compile_stmt.c
const Step *compile_stmt(Compiler *compiler, const Stmt *stmt);
Flow step_run(const Step *step, Machine *machine);

#endif
