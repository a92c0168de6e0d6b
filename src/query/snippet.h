// Expressions that stand alone, and what they share with queries and scripts.
#ifndef QUERY_SNIPPET_H
#define QUERY_SNIPPET_H

#include "base/source.h"
#include "engine/engine.h"
#include "splash/parser.h"

// Reads CCL's types and literals, with SQL's quotes and comments. `money` may be null, for plain money.
void snippet_parser_init(Parser *parser, Context *context, const SourceFile *file, const Type *money);

// A machine for code outside any project. Not to be copied.
typedef struct Sandbox {
    Context *context;
    Machine machine;
    Globals globals;
    Actor actor;
} Sandbox;

void sandbox_init(Sandbox *sandbox, Context *context, Surroundings surroundings);
void sandbox_init_after(Sandbox *sandbox, Context *context,
                        Engine *engine); // with its clock and surroundings
void sandbox_finish(Sandbox *sandbox);

static inline Compiler sandbox_compiler(Sandbox *sandbox)
{
    return (Compiler){&sandbox->machine, &sandbox->globals};
}

// Finishes the compiler. False, with a finding, if the code can't be run here.
bool sandbox_accept(Sandbox *sandbox, Compiler *compiler);

// Warns if a sum_map() has wrapped since the last call.
void report_wrapped_sum(Context *context, Machine *machine);

// Turns any fault into a finding, and clears it. False if there was one.
bool sandbox_check(Sandbox *sandbox);

// The value of a resolved expression, after the statements of `block`, if any. The machine holds it.
bool sandbox_evaluate(Sandbox *sandbox, const Stmt *block, const Expr *expr, Value *value);

// The same with no statements, into a place that owns its value.
bool sandbox_store(Sandbox *sandbox, const Expr *expr, Value *place);

// Reads `{ declaration | statement } expression` to the end, and evaluates it. False after a finding.
bool snippet_evaluate(Sandbox *sandbox, Parser *parser, Value *value);

#endif
