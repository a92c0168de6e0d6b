#include "ir/expr.h"

#include <inttypes.h>

static const struct {
    const char *spelling;
    Level level;
} operators[] = {
#define OPERATOR(id, spelling, level) [OP_##id] = {spelling, LEVEL_##level},
#include "ir/operators.def"
#undef OPERATOR
};

static const struct {
    const char *name;
    TypeKind type;
} hidden_columns[] = {
    [HIDDEN_ROWID] = {"ROWID", TYPE_LONG},
    [HIDDEN_ROWTIME] = {"ROWTIME", TYPE_DATE},
    [HIDDEN_BIGROWTIME] = {"BIGROWTIME", TYPE_BIGDATETIME},
};

const char *operator_spelling(Operator op)
{
    return operators[op].spelling;
}

Level operator_level(Operator op)
{
    return operators[op].level;
}

const char *hidden_column_name(HiddenColumn column)
{
    return hidden_columns[column].name;
}

const Type *hidden_column_type(HiddenColumn column)
{
    return type_basic(hidden_columns[column].type);
}

Expr *expr_new(Arena *arena, ExprKind kind, Pos pos, uint32_t count, Expr *const *operands)
{
    Expr *expr = arena_alloc(arena, sizeof *expr + count * sizeof(Expr *));
    expr->kind = kind;
    expr->pos = pos;
    expr->count = count;
    for (uint32_t i = 0; i < count; i++) {
        expr->operands[i] = operands[i];
        expr->has_aggregate |= operands[i]->has_aggregate;
    }
    return expr;
}

Expr *expr_clone(Arena *arena, const Expr *expr)
{
    return arena_copy(arena, expr, sizeof *expr + expr->count * sizeof(Expr *));
}

Expr *expr_integer(Arena *arena, Pos pos, const Type *type, int64_t value)
{
    Expr *expr = expr_new(arena, EXPR_LITERAL, pos, 0, NULL);
    expr->type = type;
    expr->literal.integer = value;
    expr->is_portable = true;
    expr->is_never_null = type->kind != TYPE_NULL;
    return expr;
}

Expr *expr_string(Arena *arena, Pos pos, const char *text)
{
    Expr *expr = expr_integer(arena, pos, type_basic(TYPE_STRING), 0);
    expr->literal.string = text;
    return expr;
}

Expr *expr_opcode(Arena *arena, Pos pos, Opcode opcode)
{
    static const char *const names[] = {
        [OPCODE_INSERT] = "insert", [OPCODE_UPDATE] = "update",         [OPCODE_DELETE] = "delete",
        [OPCODE_UPSERT] = "upsert", [OPCODE_SAFEDELETE] = "safedelete",
    };
    Expr *expr = expr_integer(arena, pos, type_basic(TYPE_INTEGER), opcode);
    expr->literal.spelling = names[opcode];
    return expr;
}

Expr *expr_seconds(Arena *arena, Pos pos, int64_t seconds)
{
    Expr *expr = expr_integer(arena, pos, type_basic(TYPE_INTERVAL), seconds * G_USEC_PER_SEC);
    expr->literal.spelling = arena_format(arena, "%" PRId64 " SECONDS", seconds);
    return expr;
}

Expr *expr_dot(Arena *arena, Pos pos, const Name *qualifier, const Name *name)
{
    Expr *expr = expr_new(arena, qualifier ? EXPR_DOT : EXPR_NAME, pos, 0, NULL);
    expr->path.qualifier = qualifier;
    expr->path.name = name;
    return expr;
}

Expr *expr_column(Arena *arena, Pos pos, uint32_t source, uint32_t index, const Type *type)
{
    Expr *expr = expr_new(arena, EXPR_COLUMN, pos, 0, NULL);
    expr->column.source = source;
    expr->column.index = index;
    expr->type = type;
    return expr;
}

Expr *expr_unary(Arena *arena, Pos pos, Operator op, Expr *operand, const Type *type)
{
    Expr *expr = expr_new(arena, EXPR_UNARY, pos, 1, &operand);
    expr->op = op;
    expr->type = type;
    return expr;
}

Expr *expr_binary(Arena *arena, Pos pos, Operator op, Expr *left, Expr *right, const Type *type)
{
    Expr *expr = expr_new(arena, EXPR_BINARY, pos, 2, (Expr *[]){left, right});
    expr->op = op;
    expr->type = type;
    return expr;
}

Expr *expr_builtin(Arena *arena, Pos pos, BuiltinId id, const Type *type, uint32_t count,
                   Expr *const *arguments)
{
    Expr *expr = expr_new(arena, EXPR_BUILTIN, pos, count, arguments);
    expr->builtin = builtin_get(id);
    expr->has_aggregate |= expr->builtin->role == BUILTIN_AGGREGATE;
    expr->type = type;
    return expr;
}

Expr *expr_field(Arena *arena, Expr *record, uint32_t index)
{
    const Column *column = &record->type->schema->columns.items[index];
    Expr *expr = expr_new(arena, EXPR_FIELD, record->pos, 1, &record);
    expr->field = (NameRef){column->name, record->pos, index};
    expr->type = column->type;
    return expr;
}

Expr *expr_record(Arena *arena, Pos pos, const Schema *schema, Expr *const *values)
{
    Columns fields = {0};
    Exprs ordered = {0};
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (column, schema->columns) {
            if (column->is_key != (pass == 0))
                continue;
            Expr *value = values[ARRAY_INDEX(schema->columns, column)];
            ARRAY_PUSH(arena, fields,
                       (Column){column->name, value->type, .pos = column->pos, .is_key = column->is_key});
            ARRAY_PUSH(arena, ordered, value);
        }
    }
    Expr *record = expr_new(arena, EXPR_RECORD, pos, ordered.count, ordered.items);
    record->fields = schema_new(arena, fields);
    record->type = type_new(arena, (Type){.kind = TYPE_RECORD, .schema = record->fields});
    return record;
}

Expr *expr_cast(Arena *arena, Expr *expr, const Type *type)
{
    Expr *cast = expr_new(arena, EXPR_CAST, expr->pos, 1, &expr);
    cast->type = cast->written = type;
    cast->is_portable = expr->is_portable;
    cast->is_never_null = expr->is_never_null;
    return cast;
}

Expr *expr_widen(Arena *arena, Expr *expr, const Type *type)
{
    if (type_equal(expr->type, type) || expr->type->kind == TYPE_ERROR || type->kind == TYPE_ERROR)
        return expr;
    Expr *cast = expr_cast(arena, expr, type);
    cast->is_implicit = true;
    return cast;
}

Expr *expr_and(Arena *arena, Expr *left, Expr *right, const Type *type)
{
    return left ? expr_binary(arena, expr_start(right), OP_AND, left, right, type) : right;
}

static void add_conjuncts(Arena *arena, Exprs *conjuncts, Expr *condition)
{
    Exprs later = {0};
    for (; condition->op == OP_AND; condition = condition->operands[0])
        ARRAY_PUSH(arena, later, condition->operands[1]);
    ARRAY_PUSH(arena, *conjuncts, condition);
    while (later.count)
        add_conjuncts(arena, conjuncts, later.items[--later.count]);
}

Exprs expr_conjuncts(Arena *arena, Expr *condition)
{
    Exprs conjuncts = {0};
    if (condition)
        add_conjuncts(arena, &conjuncts, condition);
    return conjuncts;
}

Pos expr_start(const Expr *expr)
{
    Pos start = expr->pos;
    for (; expr->count; expr = expr->operands[0])
        start = MIN(start, expr->operands[0]->pos);
    return start;
}

static bool literal_equal(const Expr *a, const Expr *b)
{
    if (!type_equal(a->type, b->type))
        return false;
    return a->type->kind == TYPE_STRING ? strcmp(a->literal.string, b->literal.string) == 0
                                        : a->literal.integer == b->literal.integer;
}

static bool field_names_equal(const Schema *a, const Schema *b)
{
    for (uint32_t i = 0; i < a->columns.count; i++)
        if (a->columns.items[i].name != b->columns.items[i].name ||
            a->columns.items[i].is_key != b->columns.items[i].is_key)
            return false;
    return true;
}

// Compares two nodes, but not their operands.
static bool node_equal(const Expr *a, const Expr *b)
{
    if (a->kind != b->kind || a->op != b->op || a->count != b->count || a->is_distinct != b->is_distinct ||
        a->has_subject != b->has_subject)
        return false;
    switch (a->kind) {
    case EXPR_UNREAD: return false;
    case EXPR_LITERAL: return literal_equal(a, b);
    case EXPR_NAME:
    case EXPR_DOT:
    case EXPR_STAR:
    case EXPR_CALL:
    case EXPR_LABEL: return a->path.qualifier == b->path.qualifier && a->path.name == b->path.name;
    case EXPR_COLUMN:
    case EXPR_ROW: return a->column.source == b->column.source && a->column.index == b->column.index;
    case EXPR_HIDDEN: return a->hidden == b->hidden;
    case EXPR_VARIABLE: return a->variable == b->variable;
    case EXPR_FIELD: return a->field.name == b->field.name;
    case EXPR_BUILTIN: return a->builtin == b->builtin;
    case EXPR_FUNCTION: return a->function == b->function;
    case EXPR_CAST:
    case EXPR_NEW: return type_equal(a->type, b->type);
    case EXPR_RECORD: return field_names_equal(a->fields, b->fields);
    case EXPR_INDEX:
    case EXPR_SEARCH:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_IN:
    case EXPR_ASSIGN:
    case EXPR_CASE:
    case EXPR_SEQUENCE:
    case EXPR_MAP:
    case EXPR_LIST: break;
    }
    return true;
}

bool expr_equal(const Expr *a, const Expr *b)
{
    for (;; a = a->operands[0], b = b->operands[0]) {
        a = expr_as_written(a);
        b = expr_as_written(b);
        if (!node_equal(a, b))
            return false;
        for (uint32_t i = 1; i < a->count; i++)
            if (!expr_equal(a->operands[i], b->operands[i]))
                return false;
        if (!a->count)
            return true;
    }
}

const Expr *expr_find(const Expr *expr, ExprTest *test, void *data)
{
    for (; expr; expr = expr->count ? expr->operands[0] : NULL) {
        if (test(expr, data))
            return expr;
        for (uint32_t i = 1; i < expr->count; i++) {
            const Expr *found = expr_find(expr->operands[i], test, data);
            if (found)
                return found;
        }
    }
    return NULL;
}

static bool is_link(const Expr *expr)
{
    return expr->kind == EXPR_BINARY || expr->kind == EXPR_CAST;
}

Expr *expr_chain_init(ExprChain *chain, const Expr *expr)
{
    chain->count = 0;
    for (const Expr *link = expr; is_link(link); link = link->operands[0])
        chain->count++;
    chain->links = chain->count <= G_N_ELEMENTS(chain->nearby) ? chain->nearby : g_new(Expr *, chain->count);
    for (uint32_t i = 0; i < chain->count; i++, expr = expr->operands[0])
        chain->links[i] = (Expr *)expr;
    return (Expr *)expr;
}

void expr_chain_finish(ExprChain *chain)
{
    if (chain->links != chain->nearby)
        g_free(chain->links);
}

// `first` is the first operand if that is already rewritten, and otherwise null.
static Expr *rewrite_node(Arena *arena, Expr *expr, Expr *first, ExprStep *step, void *data)
{
    Expr *result = expr;
    for (uint32_t i = 0; i < expr->count; i++) {
        Expr *operand = i == 0 && first ? first : expr_rewrite(arena, expr->operands[i], step, data);
        if (operand == expr->operands[i])
            continue;
        if (result == expr)
            result = expr_clone(arena, expr);
        result->operands[i] = operand;
    }
    return step(result, data);
}

Expr *expr_rewrite(Arena *arena, Expr *expr, ExprStep *step, void *data)
{
    if (!expr)
        return NULL;
    if (!is_link(expr))
        return rewrite_node(arena, expr, NULL, step, data);
    ExprChain chain;
    Expr *result = rewrite_node(arena, expr_chain_init(&chain, expr), NULL, step, data);
    for (uint32_t i = chain.count; i-- > 0;)
        result = rewrite_node(arena, chain.links[i], result, step, data);
    expr_chain_finish(&chain);
    return result;
}

bool expr_changes_state(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    if (expr->kind == EXPR_BUILTIN) // the others without arguments only read the clock
        return expr->builtin->role == BUILTIN_VOLATILE &&
               (expr->count || expr->builtin->id == FN_NEXTVAL || expr->builtin->id == FN_RANDOM);
    return expr->kind == EXPR_FUNCTION || expr->kind == EXPR_ASSIGN || is_step_of_one(expr->op);
}

bool expr_reads_stamp(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    if (expr->kind != EXPR_BUILTIN)
        return expr->kind == EXPR_HIDDEN;
    const BuiltinId id = expr->builtin->id;
    return id == FN_GETROWID || id == FN_GETROWTIME || id == FN_GETBIGROWTIME;
}
