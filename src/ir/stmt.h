// SPLASH declarations and statements. A DECLARE block is a block that holds only declarations.
#ifndef IR_STMT_H
#define IR_STMT_H

#include "ir/expr.h"

typedef struct Stmt Stmt;
typedef ARRAY(Stmt *) Stmts;

typedef enum VariableRole {
    VARIABLE_LOCAL,     // of a block, a loop or a function's parameter list
    VARIABLE_ELEMENT,   // of an element's DECLARE block
    VARIABLE_GLOBAL,    // of the project or module
    VARIABLE_PARAMETER, // a CCL PARAMETER
    VARIABLE_TYPEDEF,   // a name for a type, which shares the variables' scopes

    // What a Flex has for its input S, which `source` gives. They are printed from that input's name.
    VARIABLE_EVENT,    // S
    VARIABLE_OLD,      // S_old
    VARIABLE_STREAM,   // S_stream
    VARIABLE_ITERATOR, // S_iterator

    VARIABLE_OWN_ROWS,   // the rows that the Flex itself has stored
    VARIABLE_OWN_STREAM, // the same, as NAME_stream; `sibling` is the other
    VARIABLE_MATCHED,    // the event of a pattern that `source` gives
    VARIABLE_BOUND,      // a value that a pattern has named
} VariableRole;

struct Variable {
    const Name *name;
    const Type *written; // null where nothing is written
    const Type *type;    // set by sema
    Pos pos;
    VariableRole role;
    uint32_t source;
    Variable *sibling;  // the first of the same declaration, whose type it shares
    uint32_t binding;   // set by sema: its place among the names in scope
    bool is_shadowing;  // hides an outer name
    bool is_used_early; // set by sema: the text uses it before its declaration
};

// What follows an input's name in the name of a variable of this role.
const char *variable_suffix(VariableRole role);

struct Function {
    const Name *name;
    const Name *library; // of a function that CREATE LIBRARY declares
    Pos pos;
    uint32_t binding; // as for a variable
    const Type *written, *result;
    ARRAY(Variable *) parameters;
    Stmt *body; // as read; null in a library
};

typedef struct Declarator {
    Variable *variable;
    Expr *initial; // or null
} Declarator;

// Each kind's comment gives the parts that it uses.
typedef enum StmtKind {
    STMT_UNREAD,     // text: what could not be parsed; attempt
    STMT_VARIABLES,  // declarators, all of one written type
    STMT_TYPEDEF,    // variable
    STMT_FUNCTION,   // function, body
    STMT_BLOCK,      // block
    STMT_EXPRESSION, // expr, or none for an empty statement
    STMT_IF,         // expr, body, otherwise if any
    STMT_WHILE,      // expr, body
    STMT_FOR,        // loop, expr, body
    STMT_SWITCH,     // expr, body: a block with labels among its statements
    STMT_LABEL,      // expr, or none for `default`
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_EXIT,
    STMT_RETURN, // expr, if any
    STMT_OUTPUT, // expr
} StmtKind;

struct Stmt {
    StmtKind kind;
    Pos pos;
    bool follows_blank_line;
    const Comment *comments;
    Expr *expr;
    Stmt *body, *otherwise;
    union {
        struct {
            const char *text;
            const Stmt *attempt; // as much as was read, or null
        };
        ARRAY(Declarator) declarators;
        Variable *variable;
        Function *function;
        struct {
            Stmts statements;
            const Comment *closing; // the comments after the last statement
        } block;
        struct {
            Variable *variable;
            Expr *where; // a record of the fields that must match, or null
        } loop;
    };
};

static inline bool stmt_is_declaration(const Stmt *stmt)
{
    return stmt->kind == STMT_VARIABLES || stmt->kind == STMT_TYPEDEF || stmt->kind == STMT_FUNCTION;
}

Stmt *stmt_new(Arena *arena, StmtKind kind, Pos pos, Expr *expr);
Stmt *stmt_block(Arena *arena, Pos pos, uint32_t count, Stmt *const *statements);
Expr *expr_variable(Arena *arena, Pos pos, Variable *variable);

// How an expression's value is used by the statement or clause that holds it.
typedef enum ExprUse { USE_VALUE, USE_CONDITION, USE_EFFECT } ExprUse;

typedef struct StmtRewriter {
    Expr *(*expr)(Expr *expr, ExprUse use, void *data); // gets each whole expression
    void (*stmt)(Stmt *copy, void *data);               // optional; may change the copy, whose parts are done
    void *data;
} StmtRewriter;

// Copies a statement, passing its parts through the rewriter. Null gives null.
Stmt *stmt_rewrite(Arena *arena, const Stmt *stmt, const StmtRewriter *rewriter);

#endif
