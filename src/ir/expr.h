// Expressions. A parser builds them with names unresolved; sema resolves and types them in place; after
// that they don't change, and projects share them.
//
// A chain such as a + b + c + ... leans left and may be any length, so every walk takes a node's first
// operand in a loop. All other nesting is bounded by LIMIT_NESTING.
#ifndef IR_EXPR_H
#define IR_EXPR_H

#include "ir/builtin.h"
#include "ir/type.h"

typedef struct Variable Variable;
typedef struct Function Function;

// Loosest first.
typedef enum Level {
    LEVEL_ASSIGNMENT,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_TEST,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PREFIX,
    LEVEL_PRIMARY,
} Level;

typedef enum Operator {
#define OPERATOR(id, spelling, level) OP_##id,
#include "ir/operators.def"
#undef OPERATOR
} Operator;

typedef enum Opcode {
    OPCODE_INSERT = 1,
    OPCODE_UPDATE = 3,
    OPCODE_DELETE = 5,
    OPCODE_UPSERT = 7,
    OPCODE_SAFEDELETE = 13,
} Opcode;

// The columns that every row has without declaring them.
typedef enum HiddenColumn {
    HIDDEN_ROWID,
    HIDDEN_ROWTIME,
    HIDDEN_BIGROWTIME,
    HIDDEN_COLUMN_COUNT
} HiddenColumn;

// Each kind's comment gives its part of the union, then its operands in brackets.
typedef enum ExprKind {
    EXPR_UNREAD,  // text: what could not be parsed
    EXPR_LITERAL, // literal, by its type

    // Sema replaces these four wherever it finds what they mean.
    EXPR_NAME, // path.name
    EXPR_DOT,  // path
    EXPR_STAR, // path.qualifier, or none: `*` in a select list
    EXPR_CALL, // path [arguments]

    EXPR_COLUMN,   // column: of a source of the enclosing query
    EXPR_ROW,      // column.source: that source's row as a record
    EXPR_HIDDEN,   // hidden [row]
    EXPR_VARIABLE, // variable
    EXPR_FIELD,    // field [record or event cache]
    EXPR_INDEX,    // [container, index]
    EXPR_SEARCH,   // [stream, record]: stream{record}
    EXPR_BUILTIN,  // builtin [arguments]
    EXPR_FUNCTION, // function [arguments]
    EXPR_UNARY,    // op [operand]
    EXPR_BINARY,   // op [left, right]
    EXPR_IN,       // [operand, candidates]
    EXPR_ASSIGN,   // [target, value]
    EXPR_CAST,     // written, unless implicit [operand]
    EXPR_CASE,     // [subject if has_subject, then when and then in pairs, then else if has_else]
    EXPR_SEQUENCE, // [steps]
    EXPR_RECORD,   // fields [their values]
    EXPR_NEW,      // written
    EXPR_MAP,      // [keys and values, alternating]
    EXPR_LIST,     // [items]
    EXPR_LABEL,    // path.name [value, if any]: a name that is data, as in xmlattributes(value AS name)
} ExprKind;

struct Expr {
    ExprKind kind : 8;
    Operator op : 8;
    bool is_parenthesized : 1;
    bool is_implicit : 1;   // a cast that sema inserted, and that CCL makes by itself
    bool is_never_null : 1; // as far as sema can prove
    bool null_is_false : 1; // an Aleri comparison that may meet a null, and gives 0; or AND or OR of one
    bool has_aggregate : 1; // holds an aggregate over the query's group
    bool is_portable : 1;   // only arithmetic on columns and literals, in which migration has nothing to look
                            // for
    bool is_distinct : 1;   // count(distinct x)
    bool is_over_cache : 1; // an aggregate over an event cache's bucket
    bool has_subject : 1, has_else : 1;
    Pos pos;
    const Type *type; // null until sema has seen it, but for literals
    union {
        const char *text;
        struct {
            union {
                int64_t integer; // also booleans, money in its smallest unit, instants and intervals
                double real;
                const char *string;
            };
            const char *spelling; // where the value alone doesn't give it, as for 1.50, upsert or 5 MINUTES
        } literal;
        struct {
            const Name *qualifier, *name;
        } path;
        struct {
            uint32_t source, index;
        } column;
        HiddenColumn hidden;
        Variable *variable;
        NameRef field;
        const Builtin *builtin;
        const Function *function;
        const Type *written;
        const Schema *fields;
    };
    uint32_t count;
    Expr *operands[];
};

typedef ARRAY(Expr *) Exprs;

const char *operator_spelling(Operator op);
Level operator_level(Operator op);
const char *hidden_column_name(HiddenColumn column);
const Type *hidden_column_type(HiddenColumn column);

// Builders. Those that take a type give a node that needs no sema.
Expr *expr_new(Arena *arena, ExprKind kind, Pos pos, uint32_t count, Expr *const *operands);
Expr *expr_clone(Arena *arena, const Expr *expr);
Expr *expr_integer(Arena *arena, Pos pos, const Type *type, int64_t value);
Expr *expr_string(Arena *arena, Pos pos, const char *text);
Expr *expr_opcode(Arena *arena, Pos pos, Opcode opcode);
Expr *expr_seconds(Arena *arena, Pos pos, int64_t seconds);
Expr *expr_dot(Arena *arena, Pos pos, const Name *qualifier, const Name *name);
Expr *expr_column(Arena *arena, Pos pos, uint32_t source, uint32_t index, const Type *type);
Expr *expr_unary(Arena *arena, Pos pos, Operator op, Expr *operand, const Type *type);
Expr *expr_binary(Arena *arena, Pos pos, Operator op, Expr *left, Expr *right, const Type *type);
Expr *expr_builtin(Arena *arena, Pos pos, BuiltinId id, const Type *type, uint32_t count,
                   Expr *const *arguments);

Expr *expr_field(Arena *arena, Expr *record, uint32_t index);

// A record of the schema's columns, from a value for each. A record's keys come first, so they are moved
// there.
Expr *expr_record(Arena *arena, Pos pos, const Schema *schema, Expr *const *values);

// Converts as CCL does by itself, unless the expression has the type already.
Expr *expr_widen(Arena *arena, Expr *expr, const Type *type);
Expr *expr_cast(Arena *arena, Expr *expr, const Type *type);

// The conditions that AND joins, in order.
Exprs expr_conjuncts(Arena *arena, Expr *condition);

// `left AND right`, where a null `left` stands for no condition yet.
Expr *expr_and(Arena *arena, Expr *left, Expr *right, const Type *type);

static inline bool expr_is_call_of(const Expr *expr, BuiltinId id)
{
    return expr->kind == EXPR_BUILTIN && expr->builtin->id == id;
}

static inline bool expr_is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_IN || operator_level(expr->op) == LEVEL_COMPARISON || expr->op == OP_LIKE;
}

static inline bool is_step_of_one(Operator op)
{
    return op == OP_PRE_INCREMENT || op == OP_PRE_DECREMENT || op == OP_POST_INCREMENT ||
           op == OP_POST_DECREMENT;
}

static inline bool expr_is_logic(const Expr *expr)
{
    return expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_XOR || expr->op == OP_NOT;
}

// What lies under the implicit casts.
static inline Expr *expr_as_written(const Expr *expr)
{
    while (expr->is_implicit)
        expr = expr->operands[0];
    return (Expr *)expr;
}

// Where the expression's text begins; an operator's own position is that of its sign.
Pos expr_start(const Expr *expr);

// The same computation, whatever its parentheses, implicit casts and spelling.
bool expr_equal(const Expr *a, const Expr *b);

// Some node that satisfies the test, or null. With a test that never holds, it visits every node.
typedef bool ExprTest(const Expr *expr, void *data);
const Expr *expr_find(const Expr *expr, ExprTest *test, void *data);

// A test of whether evaluating a node may change what later ones give.
bool expr_changes_state(const Expr *expr, void *unused);

// A test of whether a node reads a row's ROWID or time.
bool expr_reads_stamp(const Expr *expr, void *unused);

// Rebuilds an expression from the leaves up, sharing what stays the same. The step gets each node with its
// operands rewritten, and returns that node or another; it must not change the node. Null gives null.
typedef Expr *ExprStep(Expr *expr, void *data);
Expr *expr_rewrite(Arena *arena, Expr *expr, ExprStep *step, void *data);

// The nodes met on the way down through first operands, outermost first, so that a walk can come back up
// a long chain without recursion. Not to be copied.
typedef struct ExprChain {
    Expr **links;
    uint32_t count;
    Expr *nearby[8];
} ExprChain;

// Takes `expr` and the first operands below it for as long as they are binary operators or casts.
// Returns the node at which it stopped, which is `expr` itself if the chain is empty.
Expr *expr_chain_init(ExprChain *chain, const Expr *expr);
void expr_chain_finish(ExprChain *chain);

#endif
