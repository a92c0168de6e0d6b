#include "query/snippet.h"

#include "sema/sema.h"

void snippet_parser_init(Parser *parser, Context *context, const SourceFile *file, const Type *money)
{
    const Project project = {.dialect = DIALECT_CCL, .money = money ? money : type_basic(TYPE_MONEY)};
    const Anchor *anchor = CLONE(&context->arena, Anchor, &((Anchor){0, file->start}));
    parser_init(parser, context, &project, (Code){file->text, anchor, 1, .is_sql = true});
}

void sandbox_init(Sandbox *sandbox, Context *context, Surroundings surroundings)
{
    *sandbox = (Sandbox){.context = context};
    machine_init(&sandbox->machine, surroundings);
    sandbox->machine.actor = &sandbox->actor;
    sandbox->machine.now = ENGINE_EPOCH;
}

void sandbox_init_after(Sandbox *sandbox, Context *context, Engine *engine)
{
    const Machine *machine = engine_machine(engine);
    sandbox_init(sandbox, context, machine->surroundings);
    sandbox->machine.now = machine->now ? machine->now : ENGINE_EPOCH;
}

void sandbox_finish(Sandbox *sandbox)
{
    g_clear_pointer(&sandbox->globals.places, g_hash_table_unref);
    machine_finish(&sandbox->machine);
}

bool sandbox_accept(Sandbox *sandbox, Compiler *compiler)
{
    compiler_finish(compiler);
    if (compiler->obstacle.reason)
        report(sandbox->context, DIAG_EVALUATION, compiler->obstacle.pos, "this can't be run here: %s",
               compiler->obstacle.reason);
    return !compiler->obstacle.reason;
}

void report_wrapped_sum(Context *context, Machine *machine)
{
    if (machine->wrapped_sum)
        report(context, DIAG_SUM_WRAPPED, machine->wrapped_sum, "a sum has passed 64 bits, and wrapped");
    machine->wrapped_sum = 0;
}

bool sandbox_check(Sandbox *sandbox)
{
    Machine *machine = &sandbox->machine;
    report_wrapped_sum(sandbox->context, machine);
    if (!machine->fault.is_set)
        return true;
    report(sandbox->context, machine->fault.is_fatal ? DIAG_LIMIT : DIAG_EVALUATION, machine->fault.pos, "%s",
           machine->fault.message);
    machine_clear_fault(machine);
    return false;
}

bool sandbox_evaluate(Sandbox *sandbox, const Stmt *block, const Expr *expr, Value *value)
{
    Machine *machine = &sandbox->machine;
    Compiler compiler = sandbox_compiler(sandbox);
    const Routine *routine = block ? compile_routine(&compiler, block) : NULL;
    const Closure *code = compile_expr(&compiler, expr);
    if (!sandbox_accept(sandbox, &compiler))
        return false;
    machine_start_event(machine);
    if (routine)
        routine_run(routine, machine);
    *value = machine->fault.is_set ? NULL_VALUE : evaluate(code, machine);
    return sandbox_check(sandbox);
}

bool sandbox_store(Sandbox *sandbox, const Expr *expr, Value *place)
{
    const uint32_t mark = sandbox->machine.held.count;
    Value value;
    const bool has_value = sandbox_evaluate(sandbox, NULL, expr, &value);
    if (has_value)
        value_store(place, value);
    machine_release(&sandbox->machine, mark);
    return has_value;
}

// Gathers the statements, and gives the expression that ends them.
static Expr *parse_snippet(Parser *parser, Stmt *block)
{
    for (;;) {
        Stmt *stmt;
        if (parser_at_declaration(parser)) {
            stmt = parse_outer_declaration(parser);
        } else if (parser_at_statement(parser)) {
            stmt = parse_statement(parser);
        } else {
            Expr *expr = parse_expression(parser);
            if (!parser_accept(parser, TOKEN_SEMICOLON) && !parser_at(parser, TOKEN_END))
                parser_expected(parser, "an operator or the end of the expression");
            if (parser_at(parser, TOKEN_END))
                return expr;
            stmt = stmt_new(parser->arena, STMT_EXPRESSION, expr_start(expr), expr);
        }
        ARRAY_PUSH(parser->arena, block->block.statements, stmt);
    }
}

bool snippet_evaluate(Sandbox *sandbox, Parser *parser, Value *value)
{
    Context *context = sandbox->context;
    Stmt *block = stmt_block(parser->arena, parser->token.pos, 0, NULL);
    const uint32_t findings = context->diagnostics.count;
    Expr *expr = parse_snippet(parser, block);
    if (!diagnostics_since(context, findings, GRAVITY_ERROR))
        expr = sema_resolve_snippet(context, parser->money, block, expr);
    return !diagnostics_since(context, findings, GRAVITY_ERROR) &&
           sandbox_evaluate(sandbox, block, expr, value);
}
