// Binary operators and casts. A chain of them is one closure with a loop, so its length takes no stack.
#include "interp/compiler.h"

#include "interp/characters.h"

typedef struct Link Link;
typedef Value Apply(const Link *link, Machine *machine, Value left);

struct Link {
    Apply *apply;
    const Expr *expr;
    const Closure *right;
    RecordPool *pool; // of a cast to a record
    uint32_t *fields; // likewise: where each of its fields comes from, or NOT_FOUND
};

typedef struct Chain {
    uint32_t count;
    Link links[];
} Chain;

__attribute__((flatten)) static Value calculate(const Link *link, Machine *machine, Value left)
{
    const Value right = evaluate(link->right, machine);
    if (value_is_null(left) || value_is_null(right))
        return NULL_VALUE;
    return value_calculate(machine, link->expr->pos, link->expr->op, link->expr->type, left, right);
}

static bool holds(Machine *machine, const Expr *expr, Value left, Value right)
{
    const Operator op = expr->op;
    if (op == OP_LIKE)
        return characters_are_like(machine, expr->pos, characters_of(left.string),
                                   characters_of(right.string), true);
    if (left.kind == TYPE_FLOAT && right.kind == TYPE_FLOAT && __builtin_isunordered(left.real, right.real))
        return op == OP_NOT_EQUAL;
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return value_same_key(left, right) == (op == OP_EQUAL);
    const int order = value_compare(left, right);
    return op == OP_LESS         ? order < 0
           : op == OP_LESS_EQUAL ? order <= 0
           : op == OP_GREATER    ? order > 0
                                 : order >= 0;
}

static Value compare(const Link *link, Machine *machine, Value left)
{
    const Value right = evaluate(link->right, machine);
    if (value_is_null(left) || value_is_null(right))
        return link->expr->null_is_false ? value_of(link->expr->type->kind, false) : NULL_VALUE;
    return value_of(link->expr->type->kind, holds(machine, link->expr, left, right));
}

// Three-valued. The right operand is not evaluated where the left one decides.
static Value connect(const Link *link, Machine *machine, Value left)
{
    const Operator op = link->expr->op;
    const TypeKind kind = link->expr->type->kind;
    const bool decisive = op == OP_OR;
    if (op != OP_XOR && !value_is_null(left) && value_is_true(left) == decisive)
        return value_of(kind, decisive);
    const Value right = evaluate(link->right, machine);
    if (op != OP_XOR && !value_is_null(right) && value_is_true(right) == decisive)
        return value_of(kind, decisive);
    if (value_is_null(left) || value_is_null(right))
        return NULL_VALUE;
    return value_of(kind, op == OP_XOR ? value_is_true(left) != value_is_true(right) : !decisive);
}

static Value cast(const Link *link, Machine *machine, Value left)
{
    return value_convert(machine, link->expr->pos, left, link->expr->type);
}

// What mixed arithmetic is full of.
static Value widen_to_float(const Link *link G_GNUC_UNUSED, Machine *machine G_GNUC_UNUSED, Value left)
{
    return value_is_null(left) ? left : value_of_float((double)left.integer);
}

static Value cast_record(const Link *link, Machine *machine, Value left)
{
    if (value_is_null(left))
        return left;
    Record *record = machine_adopt(machine, value_of_record(record_new(link->pool))).record;
    record->opcode = left.record->opcode;
    for (uint32_t i = 0; i < link->pool->width; i++)
        if (link->fields[i] != NOT_FOUND)
            record->fields[i] =
                value_retain(value_convert(machine, link->expr->pos, left.record->fields[link->fields[i]],
                                           link->pool->schema->columns.items[i].type));
    return value_of_record(record);
}

// Records convert by field name. Of two fields with one name, the last counts.
static Link record_cast_link(Compiler *compiler, const Expr *expr)
{
    const Schema *from = expr->operands[0]->type->schema, *to = expr->type->schema;
    const Link link = {cast_record, expr, NULL, machine_pool(compiler->machine, to),
                       NEW_MANY(&compiler->machine->arena, uint32_t, to->columns.count)};
    for (uint32_t i = 0; i < to->columns.count; i++)
        link.fields[i] = NOT_FOUND;
    for (uint32_t i = 0; from && i < from->columns.count; i++) {
        const uint32_t target = schema_find(to, from->columns.items[i].name);
        if (target != NOT_FOUND)
            link.fields[target] = i;
    }
    return link;
}

static Link compile_link(Compiler *compiler, const Expr *expr)
{
    if (expr->type->kind == TYPE_ERROR)
        compile_obstacle(compiler, expr, "it has an error");
    const Type *from = expr->operands[0]->type;
    if (expr->kind == EXPR_CAST && expr->type->kind == TYPE_FLOAT && from && type_is_whole(from))
        return (Link){widen_to_float, expr};
    if (expr->kind == EXPR_CAST)
        return expr->type->kind == TYPE_RECORD ? record_cast_link(compiler, expr) : (Link){cast, expr};
    return (Link){expr_is_logic(expr)        ? connect
                  : expr_is_comparison(expr) ? compare
                                             : calculate,
                  expr, compile_expr(compiler, expr->operands[1])};
}

static Value run_chain(const Closure *closure, Machine *machine)
{
    const Chain *chain = closure->data;
    Value value = evaluate(closure->operands[0], machine);
    for (const Link *link = chain->links; link < chain->links + chain->count; link++)
        value = link->apply(link, machine, value);
    return value;
}

const Closure *compile_chain(Compiler *compiler, const Expr *expr)
{
    ExprChain written;
    Closure *closure = closure_new(compiler, expr, run_chain, 1);
    closure->operands[0] = compile_expr(compiler, expr_chain_init(&written, expr));
    Chain *chain = closure->data =
        arena_alloc(&compiler->machine->arena, sizeof *chain + written.count * sizeof(Link));
    for (; chain->count < written.count; chain->count++)
        chain->links[chain->count] = compile_link(compiler, written.links[written.count - 1 - chain->count]);
    expr_chain_finish(&written);
    return closure;
}
