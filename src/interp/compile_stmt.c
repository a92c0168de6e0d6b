// SPLASH statements.
#include "interp/compiler.h"

#include "interp/cache.h"
#include "interp/dict.h"
#include "interp/table.h"

typedef Flow Run(const Step *step, Machine *machine);

struct Step {
    Run *run;
    const Stmt *stmt;
    const Closure *value;
    const Step *body, *otherwise;
    ARRAY(const Step *) steps;
    Value *place; // of a lasting variable; otherwise `slot` is that of a local one
    uint32_t slot;
    Probe *probe;
    const Closure *where; // of a loop over rows, as a record of the rows' own layout
    Indexes fields;       // that `where` gives
    bool gives_key;       // they include the whole key
};

// What a statement has made and nothing holds is released as it ends. A fault ends all the code.
Flow step_run(const Step *step, Machine *machine)
{
    const uint32_t mark = machine->held.count;
    const Flow flow = step->run(step, machine);
    machine_release(machine, mark);
    return machine->fault.is_set ? FLOW_EXIT : flow;
}

static Flow run_from(const Step *block, uint32_t first, Machine *machine)
{
    Flow flow = FLOW_NEXT;
    for (uint32_t i = first; i < block->steps.count && flow == FLOW_NEXT; i++)
        flow = step_run(block->steps.items[i], machine);
    return flow;
}

static Flow run_block(const Step *step, Machine *machine)
{
    return run_from(step, 0, machine);
}

static Flow run_declarator(const Step *step, Machine *machine)
{
    const Value value = step->value ? evaluate(step->value, machine) : NULL_VALUE;
    value_store(step->place ? step->place : &machine->frame[step->slot], value);
    return FLOW_NEXT;
}

static Flow run_cache_declarator(const Step *step, Machine *machine G_GNUC_UNUSED)
{
    cache_start(step->place->cache);
    return FLOW_NEXT;
}

static Flow run_expression(const Step *step, Machine *machine)
{
    if (step->value)
        evaluate(step->value, machine);
    return FLOW_NEXT;
}

static bool test(const Closure *condition, Machine *machine)
{
    const uint32_t mark = machine->held.count;
    const bool is_true = value_is_true(evaluate(condition, machine));
    machine_release(machine, mark);
    return is_true && !machine->fault.is_set;
}

static Flow run_if(const Step *step, Machine *machine)
{
    for (; step && step->run == run_if; step = step->otherwise)
        if (test(step->value, machine))
            return step_run(step->body, machine);
    return step && !machine->fault.is_set ? step_run(step, machine) : FLOW_NEXT;
}

// Runs a loop's body once. False when the loop is over, and `flow` then tells how.
static bool go_round(const Step *loop, Machine *machine, Flow *flow)
{
    const Flow inner = machine_spend(machine, loop->stmt->pos, 1) ? step_run(loop->body, machine) : FLOW_EXIT;
    *flow = inner == FLOW_RETURN || inner == FLOW_EXIT ? inner : FLOW_NEXT;
    return inner == FLOW_NEXT || inner == FLOW_CONTINUE;
}

static Flow run_while(const Step *step, Machine *machine)
{
    Flow flow = FLOW_NEXT;
    while (test(step->value, machine) && go_round(step, machine, &flow))
        continue;
    return flow;
}

static bool go_round_with(const Step *loop, Machine *machine, Value value, Flow *flow)
{
    value_store(&machine->frame[loop->slot], value);
    return go_round(loop, machine, flow);
}

// No table changes while a handler runs.
static Flow loop_over_rows(const Step *step, Machine *machine, const Table *table)
{
    const Value *wanted = step->where ? evaluate(step->where, machine).record->fields : NULL;
    Flow flow = FLOW_NEXT;
    EntryId id = step->gives_key ? table_find(table, table_key(table, wanted)) : table_next(table, 0);
    for (; id && !machine->fault.is_set; id = step->gives_key ? 0 : table_next(table, id)) {
        const Record *row = table_row(table, id);
        if (machine_visit_row(machine, step->stmt->pos, table->count) && row &&
            row_matches(row, wanted, &step->fields) &&
            !go_round_with(step, machine, value_of_record(row), &flow))
            break;
    }
    return flow;
}

// The body may add and remove keys, so the loop goes over those that there were at its start.
static const List *keys_of(const Dict *dict, Machine *machine)
{
    List *keys = machine_adopt(machine, list_new(TYPE_LIST)).list;
    FOR_DICT (entry, dict)
        list_append(keys, entry->key);
    return keys;
}

// A loop over a vector stops at the first null.
static Flow run_for(const Step *step, Machine *machine)
{
    const Value over = evaluate(step->value, machine);
    if (value_is_null(over) || machine->fault.is_set)
        return FLOW_NEXT;
    if (over.kind == TYPE_STREAM)
        return loop_over_rows(step, machine, over.table);
    if (over.kind == TYPE_DICTIONARY &&
        !machine_spend(machine, step->stmt->pos, over.dict->count / LIMIT_ROWS_PER_STEP))
        return FLOW_EXIT;
    const List *list = over.kind == TYPE_DICTIONARY ? keys_of(over.dict, machine) : over.list;
    Flow flow = FLOW_NEXT;
    for (uint32_t i = 0; i < list->count; i++)
        if ((over.kind == TYPE_VECTOR && value_is_null(list->items[i])) ||
            !go_round_with(step, machine, list->items[i], &flow))
            break;
    return flow;
}

static Flow run_label(const Step *step, Machine *machine G_GNUC_UNUSED)
{
    if (step->probe)
        step->probe->was_true = true;
    return FLOW_NEXT;
}

static Flow run_switch(const Step *step, Machine *machine)
{
    const Value subject = evaluate(step->value, machine);
    uint32_t start = step->body->steps.count;
    FOR_EACH (entry, step->body->steps) {
        const Step *label = *entry;
        if (label->run != run_label ||
            (label->value &&
             (value_is_null(subject) || !value_same_key(subject, evaluate(label->value, machine)))))
            continue;
        start = ARRAY_INDEX(step->body->steps, entry);
        if (label->value)
            break;
    }
    const Flow flow = machine->fault.is_set ? FLOW_EXIT : run_from(step->body, start, machine);
    return flow == FLOW_BREAK ? FLOW_NEXT : flow;
}

static Flow run_jump(const Step *step, Machine *machine)
{
    const StmtKind kind = step->stmt->kind;
    if (step->value) {
        const Value result = evaluate(step->value, machine);
        value_store(&machine->result, result);
    }
    return kind == STMT_BREAK      ? FLOW_BREAK
           : kind == STMT_CONTINUE ? FLOW_CONTINUE
           : kind == STMT_RETURN   ? FLOW_RETURN
                                   : FLOW_EXIT;
}

// There is nothing to send of a null record.
static Flow run_output(const Step *step, Machine *machine)
{
    const Value record = evaluate(step->value, machine);
    if (!value_is_null(record) && !machine->fault.is_set)
        machine->actor->output(machine->actor, record.record);
    return FLOW_NEXT;
}

static Step *step_new(Compiler *compiler, const Stmt *stmt, Run *run, const Closure *value)
{
    return CLONE(&compiler->machine->arena, Step, &((Step){.run = run, .stmt = stmt, .value = value}));
}

// A container in a DECLARE block exists from the start. Any other needs `new`.
static const Expr *initial_value(Compiler *compiler, const Declarator *declarator)
{
    const Variable *variable = declarator->variable;
    const bool is_container = variable->type->kind == TYPE_VECTOR || variable->type->kind == TYPE_DICTIONARY;
    if (declarator->initial || !is_container || variable->role == VARIABLE_LOCAL)
        return declarator->initial;
    Expr *fresh = expr_new(&compiler->machine->arena, EXPR_NEW, variable->pos, 0, NULL);
    fresh->type = variable->type;
    return fresh;
}

static const Step *compile_variables(Compiler *compiler, const Stmt *stmt)
{
    Step *block = step_new(compiler, stmt, run_block, NULL);
    FOR_EACH (declarator, stmt->declarators) {
        const Variable *variable = declarator->variable;
        Step *step = step_new(compiler, stmt, run_declarator,
                              compile_expr(compiler, initial_value(compiler, declarator)));
        if (variable->type->kind == TYPE_CACHE) {
            compiler_cache(compiler, variable);
            step->run = run_cache_declarator;
        }
        if (variable->role == VARIABLE_LOCAL)
            step->slot = compiler_slot(compiler, variable);
        else
            step->place = compiler_place(compiler, variable);
        ARRAY_PUSH(&compiler->machine->arena, block->steps, step);
    }
    return block->steps.count == 1 ? block->steps.items[0] : block;
}

static const Step *compile_block(Compiler *compiler, const Stmt *stmt)
{
    Step *block = step_new(compiler, stmt, run_block, NULL);
    FOR_EACH (inner, stmt->block.statements)
        ARRAY_PUSH(&compiler->machine->arena, block->steps, compile_stmt(compiler, *inner));
    return block;
}

static const Step *compile_if(Compiler *compiler, const Stmt *stmt)
{
    const Step *first = NULL, **link = &first;
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        Step *step = step_new(compiler, stmt, run_if, compile_condition(compiler, stmt->expr));
        step->body = compile_stmt(compiler, stmt->body);
        *link = step;
        link = &step->otherwise;
    }
    *link = stmt ? compile_stmt(compiler, stmt) : NULL;
    return first;
}

static void compile_where(Compiler *compiler, Step *loop, Expr *where, const Type *row)
{
    Arena *arena = &compiler->machine->arena;
    loop->where = compile_expr(compiler, expr_cast(arena, where, row));
    uint32_t keys = 0;
    for (uint32_t i = 0; row->schema && i < row->schema->columns.count; i++) {
        if (schema_find(where->fields, row->schema->columns.items[i].name) == NOT_FOUND)
            continue;
        ARRAY_PUSH(arena, loop->fields, i);
        keys += row->schema->columns.items[i].is_key;
    }
    loop->gives_key = keys && keys == row->schema->key.count;
}

static const Step *compile_loop_or_switch(Compiler *compiler, const Stmt *stmt, Run *run)
{
    Step *step =
        step_new(compiler, stmt, run,
                 (stmt->kind == STMT_WHILE ? compile_condition : compile_expr)(compiler, stmt->expr));
    if (stmt->kind == STMT_FOR) {
        step->slot = compiler_slot(compiler, stmt->loop.variable);
        if (stmt->loop.where)
            compile_where(compiler, step, stmt->loop.where, stmt->loop.variable->type);
    }
    step->body = compile_stmt(compiler, stmt->body);
    return step;
}

const Step *compile_stmt(Compiler *compiler, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_VARIABLES: return compile_variables(compiler, stmt);
    case STMT_BLOCK: return compile_block(compiler, stmt);
    case STMT_IF: return compile_if(compiler, stmt);
    case STMT_WHILE: return compile_loop_or_switch(compiler, stmt, run_while);
    case STMT_FOR: return compile_loop_or_switch(compiler, stmt, run_for);
    case STMT_SWITCH: return compile_loop_or_switch(compiler, stmt, run_switch);
    case STMT_LABEL: {
        Step *label = step_new(compiler, stmt, run_label, compile_expr(compiler, stmt->expr));
        label->probe = probe_new(compiler, stmt->pos, PROBE_BRANCH);
        return label;
    }
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_EXIT:
    case STMT_RETURN: return step_new(compiler, stmt, run_jump, compile_expr(compiler, stmt->expr));
    case STMT_OUTPUT: return step_new(compiler, stmt, run_output, compile_expr(compiler, stmt->expr));
    case STMT_UNREAD:
        return step_new(
            compiler, stmt, run_expression,
            compile_expr(compiler, expr_new(&compiler->machine->arena, EXPR_UNREAD, stmt->pos, 0, NULL)));
    case STMT_EXPRESSION:
    case STMT_TYPEDEF:
    case STMT_FUNCTION: break;
    }
    return step_new(compiler, stmt, run_expression, compile_expr(compiler, stmt->expr));
}
