// Calls. Arguments are evaluated from right to left, as the vendor documents.
#include "interp/compiler.h"

#include "interp/cache.h"
#include "interp/functions.h"

// Room for `count` values, all null, until pop_values. Null, with a fatal fault, if there is none.
static Value *push_values(Machine *machine, Pos pos, uint32_t count)
{
    if (!machine->stack_end) {
        machine->stack_top = g_new(Value, LIMIT_LOCAL_VARIABLES); // only what is used is ever touched
        machine->stack_end = machine->stack_top + LIMIT_LOCAL_VARIABLES;
    }
    Value *values = machine->stack_top;
    if (count > machine->stack_end - values) {
        machine_abort(machine, pos, "there are more than %d local variables and arguments at once",
                      LIMIT_LOCAL_VARIABLES);
        return NULL;
    }
    machine->stack_top += count;
    for (uint32_t i = 0; i < count; i++)
        values[i] = NULL_VALUE;
    return values;
}

static Value call_builtin(const Closure *closure, Machine *machine)
{
    Value *arguments = push_values(machine, closure->expr->pos, closure->count);
    if (!arguments)
        return NULL_VALUE;
    bool has_null = false;
    for (uint32_t i = closure->count; i-- > 0;)
        has_null |= value_is_null(arguments[i] = evaluate(closure->operands[i], machine));
    const NullRule rule = closure->expr->builtin->nulls;
    const bool is_null = machine->fault.is_set || (has_null && (rule == NULLS_PASS || rule == NULLS_STRICT));
    const Value result = is_null
                             ? NULL_VALUE
                             : ((const FunctionRow *)closure->data)
                                   ->evaluator(&(Call){machine, closure->expr, arguments, closure->count});
    machine->stack_top = arguments;
    return result;
}

static Aggregate *compile_aggregate(Compiler *compiler, const Expr *expr)
{
    Arena *arena = &compiler->machine->arena;
    const BuiltinId id = expr->builtin->id;
    const uint32_t parameter = id == FN_NTH ? 0 : id == FN_EXP_WEIGHTED_AVG ? 1 : NOT_FOUND;
    const Closure **arguments = NEW_MANY(arena, const Closure *, expr->count);
    Aggregate aggregate = {.expr = expr, .arguments = arguments};
    for (uint32_t i = 0; i < expr->count; i++)
        *(i == parameter ? &aggregate.parameter : &arguments[aggregate.count++]) =
            compile_expr(compiler, expr->operands[i]);
    return CLONE(arena, Aggregate, &aggregate);
}

static Value group_result(const Closure *closure, Machine *machine)
{
    return machine->aggregates[closure->slot];
}

static const Closure *compile_group_result(Compiler *compiler, const Expr *expr)
{
    Closure *closure = closure_new(compiler, expr, group_result, 0);
    ARRAY_PUSH(&compiler->machine->arena, compiler->aggregates, compile_aggregate(compiler, expr));
    closure->slot = compiler->aggregates.count - 1;
    return closure;
}

const Closure *compile_builtin(Compiler *compiler, const Expr *expr)
{
    const Builtin *builtin = expr->builtin;
    if (builtin->role == BUILTIN_AGGREGATE)
        return expr->is_over_cache ? compile_cache_aggregate(compiler, compile_aggregate(compiler, expr))
                                   : compile_group_result(compiler, expr);
    if (builtin->id == FN_SET_OPCODE)
        return compile_set_opcode(compiler, expr);
    const FunctionRow *row = function_row(builtin->id);
    const char *obstacle =
        !row            ? arena_format(&compiler->machine->arena,
                            builtin->role == BUILTIN_VOLATILE ? "%s() reaches outside the project"
                                                                         : "%s() has no evaluator",
                                       builtin->name)
        : row->obstacle ? row->obstacle(compiler->machine, expr)
                        : NULL;
    if (obstacle)
        return compile_obstacle(compiler, expr, obstacle);
    Closure *closure = closure_over(compiler, expr, call_builtin);
    closure->data = (void *)row;
    return closure;
}

// Runs a body in a frame that push_values gave, and gives the frame back.
static void run_in_frame(const Routine *routine, Machine *machine, Value *frame)
{
    Value *outer = machine->frame;
    machine->frame = frame;
    if (!machine->fault.is_set)
        step_run(routine->body, machine);
    machine->frame = outer;
    for (uint32_t i = 0; i < routine->frame_size; i++)
        value_release(frame[i]);
    machine->stack_top = frame;
}

void routine_run(const Routine *routine, Machine *machine)
{
    Value *frame = push_values(machine, 0, routine->frame_size);
    if (frame)
        run_in_frame(routine, machine, frame);
}

// How much stack a call takes depends on how deeply its code nests, so that is watched as well.
static bool may_descend(Machine *machine, Pos pos)
{
    const char *here = __builtin_frame_address(0);
    if (!machine->call_depth)
        machine->stack_base = here;
    if (machine->call_depth < LIMIT_CALL_DEPTH &&
        (uintptr_t)machine->stack_base - (uintptr_t)here < LIMIT_STACK_BYTES)
        return machine_spend(machine, pos, 1);
    machine_abort(machine, pos, "calls are nested more than %u deep, and may never end", machine->call_depth);
    return false;
}

// A function that ends without `return` gives null.
static Value call_function(const Closure *closure, Machine *machine)
{
    const Routine *routine = closure->data;
    Value *frame = may_descend(machine, closure->expr->pos)
                       ? push_values(machine, closure->expr->pos, routine->frame_size)
                       : NULL;
    if (!frame)
        return NULL_VALUE;
    for (uint32_t i = closure->count; i-- > 0;)
        frame[i] = value_retain(evaluate(closure->operands[i], machine));
    machine->call_depth++;
    run_in_frame(routine, machine, frame);
    machine->call_depth--;
    const Value result = machine->result;
    machine->result = NULL_VALUE;
    return machine_adopt(machine, result);
}

// The body is compiled later, so that a long chain of functions takes no stack.
const Closure *compile_function_call(Compiler *compiler, const Expr *expr)
{
    const Function *function = expr->function;
    Arena *arena = &compiler->machine->arena;
    if (!function->body)
        return compile_obstacle(compiler, expr,
                                arena_format(arena, "%s() is in a library", function->name->text));
    if (!compiler->routines)
        compiler->routines = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiler->routines, function)) {
        g_hash_table_insert(compiler->routines, (void *)function, NEW(arena, Routine));
        ARRAY_PUSH(arena, compiler->pending, function);
    }
    Closure *closure = closure_over(compiler, expr, call_function);
    closure->data = g_hash_table_lookup(compiler->routines, function);
    return closure;
}

static Routine compile_body(Compiler *compiler, const Stmt *body, const Function *function)
{
    compiler->frame_size = 0;
    for (uint32_t i = 0; function && i < function->parameters.count; i++)
        compiler_slot(compiler, function->parameters.items[i]);
    const Step *step = compile_stmt(compiler, body);
    return (Routine){step, compiler->frame_size};
}

const Routine *compile_routine(Compiler *compiler, const Stmt *body)
{
    const Routine routine = compile_body(compiler, body, NULL);
    return CLONE(&compiler->machine->arena, Routine, &routine);
}

void compiler_compile_calls(Compiler *compiler)
{
    while (compiler->pending.count) {
        const Function *function = compiler->pending.items[--compiler->pending.count];
        *(Routine *)g_hash_table_lookup(compiler->routines, function) =
            compile_body(compiler, function->body, function);
    }
}

void compiler_finish(Compiler *compiler)
{
    compiler_compile_calls(compiler);
    g_clear_pointer(&compiler->places, g_hash_table_unref);
    g_clear_pointer(&compiler->slots, g_hash_table_unref);
    g_clear_pointer(&compiler->routines, g_hash_table_unref);
}
