// Compiling expressions: the walk, and the forms that are neither operators, places nor calls.
#include "interp/compiler.h"

#include "interp/dict.h"

Closure *closure_new(Compiler *compiler, const Expr *expr, Evaluate *function, uint32_t count)
{
    Closure *closure = arena_alloc(&compiler->machine->arena, sizeof *closure + count * sizeof(Closure *));
    *closure = (Closure){.evaluate = function, .expr = expr, .count = count};
    return closure;
}

Closure *closure_over(Compiler *compiler, const Expr *expr, Evaluate *function)
{
    Closure *closure = closure_new(compiler, expr, function, expr->count);
    for (uint32_t i = 0; i < expr->count; i++)
        closure->operands[i] = compile_expr(compiler, expr->operands[i]);
    return closure;
}

static Value never(const Closure *closure, Machine *machine)
{
    return machine_abort(machine, closure->expr->pos, "this can't be run here");
}

void compiler_obstruct(Compiler *compiler, Pos pos, const char *reason)
{
    if (!compiler->obstacle.reason)
        compiler->obstacle = (Obstacle){pos, reason};
}

const Closure *compile_obstacle(Compiler *compiler, const Expr *expr, const char *reason)
{
    compiler_obstruct(compiler, expr->pos, reason);
    return closure_new(compiler, expr, never, 0);
}

static Value constant(const Closure *closure, Machine *machine G_GNUC_UNUSED)
{
    return closure->constant;
}

static const Closure *compile_literal(Compiler *compiler, const Expr *expr)
{
    Closure *closure = closure_new(compiler, expr, constant, 0);
    if (expr->type->kind == TYPE_STRING)
        closure->constant = *machine_new_place(compiler->machine) =
            string_new(TYPE_STRING, expr->literal.string, strlen(expr->literal.string));
    else if (expr->type->kind != TYPE_NULL)
        closure->constant =
            (Value){.integer = expr->literal.integer, .kind = expr->type->kind, .scale = expr->type->scale};
    return closure;
}

// A label's value is its name; that of `value AS name` is the value, and its function finds the name.
static const Closure *compile_label(Compiler *compiler, const Expr *expr)
{
    return compile_expr(
        compiler, expr->count ? expr->operands[0]
                              : expr_string(&compiler->machine->arena, expr->pos, expr->path.name->text));
}

static Value whole_row(const Closure *closure, Machine *machine)
{
    return value_of_record(machine->rows[closure->column.source]);
}

static const Closure *compile_column(Compiler *compiler, const Expr *expr)
{
    Closure *closure = closure_new(compiler, expr, expr->kind == EXPR_ROW ? whole_row : NULL, 0);
    closure->column.source = expr->column.source;
    closure->column.index = expr->column.index;
    return closure;
}

static Value hidden_column(const Closure *closure, Machine *machine)
{
    const Value row = evaluate(closure->operands[0], machine);
    const Stamp stamp = value_is_null(row) ? (Stamp){0} : record_stamp(row.record);
    if (!stamp.id)
        return NULL_VALUE;
    const Value value = closure->expr->hidden == HIDDEN_ROWID ? value_of(TYPE_LONG, stamp.id)
                                                              : value_of(TYPE_BIGDATETIME, stamp.time);
    return value_convert(machine, closure->expr->pos, value, closure->expr->type);
}

static Value unary(const Closure *closure, Machine *machine)
{
    const Expr *expr = closure->expr;
    const Value operand = evaluate(closure->operands[0], machine);
    if (expr->op == OP_IS_NULL || expr->op == OP_IS_NOT_NULL)
        return value_of(expr->type->kind, value_is_null(operand) == (expr->op == OP_IS_NULL));
    if (value_is_null(operand))
        return operand;
    if (expr->op == OP_NOT)
        return value_of(expr->type->kind, !value_is_true(operand));
    return operand.kind == TYPE_FLOAT ? value_of_float(-operand.real)
                                      : value_calculate(machine, expr->pos, OP_SUBTRACT, expr->type,
                                                        value_of(TYPE_LONG, 0), operand);
}

static Value is_among(const Closure *closure, Machine *machine)
{
    const Value operand = evaluate(closure->operands[0], machine);
    bool is_unknown = value_is_null(operand);
    for (uint32_t i = 1; i < closure->count; i++) {
        const Value candidate = evaluate(closure->operands[i], machine);
        if (value_equals(operand, candidate))
            return value_of(closure->expr->type->kind, true);
        is_unknown |= value_is_null(candidate);
    }
    return is_unknown && !closure->expr->null_is_false ? NULL_VALUE
                                                       : value_of(closure->expr->type->kind, false);
}

static Value choice(const Closure *closure, Machine *machine)
{
    const bool has_subject = closure->expr->has_subject;
    const Value subject = has_subject ? evaluate(closure->operands[0], machine) : NULL_VALUE;
    uint32_t i = has_subject;
    for (; i + 1 < closure->count; i += 2) {
        const Value test = evaluate(closure->operands[i], machine);
        if (has_subject ? value_equals(subject, test) : value_is_true(test))
            return evaluate(closure->operands[i + 1], machine);
    }
    return i < closure->count ? evaluate(closure->operands[i], machine) : NULL_VALUE;
}

static const Closure *compile_case(Compiler *compiler, const Expr *expr)
{
    Closure *closure = closure_new(compiler, expr, choice, expr->count);
    for (uint32_t i = 0; i < expr->count; i++) {
        const bool is_condition = !expr->has_subject && i % 2 == 0 && i + 1 < expr->count;
        closure->operands[i] = (is_condition ? compile_condition : compile_expr)(compiler, expr->operands[i]);
    }
    return closure;
}

static Value sequence(const Closure *closure, Machine *machine)
{
    Value last = NULL_VALUE;
    for (uint32_t i = 0; i < closure->count; i++)
        last = evaluate(closure->operands[i], machine);
    return last;
}

static Value record_literal(const Closure *closure, Machine *machine)
{
    const Value record = machine_adopt(machine, value_of_record(record_new(closure->data)));
    for (uint32_t i = 0; i < closure->count; i++)
        record.record->fields[i] = value_retain(evaluate(closure->operands[i], machine));
    return record;
}

static const Closure *compile_record(Compiler *compiler, const Expr *expr)
{
    Closure *closure = closure_over(compiler, expr, record_literal);
    closure->data = machine_pool(compiler->machine, expr->type->schema);
    return closure;
}

static Value dict_literal(const Closure *closure, Machine *machine)
{
    const Value dict = machine_adopt(machine, dict_new(closure->expr->type->kind));
    for (uint32_t i = 0; i < closure->count; i += 2) {
        const Value key = evaluate(closure->operands[i], machine),
                    value = evaluate(closure->operands[i + 1], machine);
        value_store(dict_place(dict.dict, key), value);
    }
    return dict;
}

static Value list_literal(const Closure *closure, Machine *machine)
{
    const Value list = machine_adopt(machine, list_new(closure->expr->type->kind));
    for (uint32_t i = 0; i < closure->count; i++)
        list_append(list.list, evaluate(closure->operands[i], machine));
    return list;
}

const Closure *compile_expr(Compiler *compiler, const Expr *expr)
{
    if (!expr)
        return NULL;
    if (!expr->type || expr->type->kind == TYPE_ERROR)
        return compile_obstacle(compiler, expr, "it has an error");
    compiler->reads_stamps |= expr_reads_stamp(expr, NULL);
    switch (expr->kind) {
    case EXPR_LITERAL: return compile_literal(compiler, expr);
    case EXPR_LABEL: return compile_label(compiler, expr);
    case EXPR_COLUMN:
    case EXPR_ROW: return compile_column(compiler, expr);
    case EXPR_HIDDEN: return closure_over(compiler, expr, hidden_column);
    case EXPR_VARIABLE: return compile_variable(compiler, expr);
    case EXPR_FIELD: return compile_field(compiler, expr);
    case EXPR_INDEX:
    case EXPR_SEARCH: return compile_lookup(compiler, expr);
    case EXPR_BUILTIN: return compile_builtin(compiler, expr);
    case EXPR_FUNCTION: return compile_function_call(compiler, expr);
    case EXPR_UNARY:
        return is_step_of_one(expr->op) ? compile_change(compiler, expr)
                                        : closure_over(compiler, expr, unary);
    case EXPR_BINARY:
    case EXPR_CAST: return compile_chain(compiler, expr);
    case EXPR_IN: return closure_over(compiler, expr, is_among);
    case EXPR_ASSIGN: return compile_change(compiler, expr);
    case EXPR_CASE: return compile_case(compiler, expr);
    case EXPR_SEQUENCE: return closure_over(compiler, expr, sequence);
    case EXPR_RECORD: return compile_record(compiler, expr);
    case EXPR_NEW:
    case EXPR_MAP:
    case EXPR_LIST: return closure_over(compiler, expr, expr->type->key ? dict_literal : list_literal);
    case EXPR_UNREAD:
    case EXPR_NAME:
    case EXPR_DOT:
    case EXPR_STAR:
    case EXPR_CALL: break;
    }
    return compile_obstacle(compiler, expr, "it has an error");
}

Probe *probe_new(Compiler *compiler, Pos pos, ProbeKind kind)
{
    if (!compiler->has_probes)
        return NULL;
    Arena *arena = &compiler->machine->arena;
    ARRAY_PUSH(arena, compiler->probes, CLONE(arena, Probe, &((Probe){.pos = pos, .kind = kind})));
    return ARRAY_LAST(compiler->probes);
}

static Value watched(const Closure *closure, Machine *machine)
{
    Probe *probe = closure->data;
    const Value outcome = evaluate(closure->operands[0], machine);
    *(value_is_true(outcome) ? &probe->was_true : &probe->was_false) = true;
    return outcome;
}

const Closure *compile_condition(Compiler *compiler, const Expr *expr)
{
    const Closure *condition = compile_expr(compiler, expr);
    Probe *probe =
        expr && expr->kind != EXPR_LITERAL ? probe_new(compiler, expr_start(expr), PROBE_CONDITION) : NULL;
    if (!probe)
        return condition;
    Closure *closure = closure_new(compiler, expr, watched, 1);
    closure->data = probe;
    closure->operands[0] = condition;
    return closure;
}

int64_t positive_amount(const Closure *code, Machine *machine)
{
    const int64_t amount = evaluate(code, machine).integer;
    if (amount < 1)
        machine_abort(machine, code->expr->pos, "this must be more than 0");
    return MAX(amount, 1);
}

static bool is_total_node(const Expr *expr)
{
    if (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER) {
        const Expr *divisor = expr_as_written(expr->operands[1]);
        return divisor->kind == EXPR_LITERAL && divisor->literal.integer != 0 &&
               expr->type->kind != TYPE_DECIMAL;
    }
    if (expr->kind == EXPR_CAST)
        return expr->operands[0]->type->kind < TYPE_DECIMAL && expr->type->kind != TYPE_DECIMAL;
    if (expr->kind == EXPR_BUILTIN)
        return expr->builtin->role == BUILTIN_PURE &&
               (expr->builtin->nulls == NULLS_SKIP || expr->builtin->id == FN_ISNULL ||
                expr->builtin->id == FN_ABS);
    if (expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY)
        return expr->op != OP_POWER && !is_step_of_one(expr->op) && expr->type->kind != TYPE_DECIMAL;
    return expr->kind == EXPR_LITERAL || expr->kind == EXPR_COLUMN || expr->kind == EXPR_IN ||
           expr->kind == EXPR_CASE || expr->kind == EXPR_MAP;
}

bool expr_is_total(const Expr *expr)
{
    for (; expr; expr = expr->count ? expr->operands[0] : NULL) {
        if (expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_AGGREGATE)
            return !expr->is_over_cache;
        if (!expr->type || !is_total_node(expr))
            return false;
        for (uint32_t i = 1; i < expr->count; i++)
            if (!expr_is_total(expr->operands[i]))
                return false;
    }
    return true;
}
