// The recursive-descent parser that both readers use for expressions, types and SPLASH.
//
// After a syntax error the parser is stuck: it shows TOKEN_END to everyone, so that each rule returns with
// some harmless node and no second message. A rule that knows where to go on calls parser_rewind.
#ifndef SPLASH_PARSER_H
#define SPLASH_PARSER_H

#include "base/diagnostic.h"
#include "ir/project.h"
#include "splash/lexer.h"

typedef struct Parser {
    Context *context;
    Arena *arena;
    Dialect dialect;
    const Type *money; // what `money` and 1.5d mean
    Lexer lexer;
    Token token;
    const Comment *comments;             // passed, and not yet given to a node
    ARRAY(const Name *) typeof_operands; // the bare names met in typeof()
    uint32_t depth;
    Pos item_start; // of the item of a select list being parsed, where `name.*` is allowed
    bool is_stuck;
    Pos last_error;
} Parser;

// A place to come back to.
typedef struct ParserMark {
    Lexer lexer;
    Token token;
    const Comment *comments;
} ParserMark;

void parser_init(Parser *parser, Context *context, const Project *project, Code code);
ParserMark parser_mark(const Parser *parser);
void parser_rewind(Parser *parser, const ParserMark *mark);

void parser_advance(Parser *parser);
Token parser_peek(const Parser *parser, uint32_t distance);

static inline bool parser_at(const Parser *parser, TokenKind kind)
{
    return parser->token.kind == kind;
}

static inline bool parser_at_word(const Parser *parser, Keyword keyword)
{
    return parser->token.keyword == keyword;
}

static inline bool parser_accept(Parser *parser, TokenKind kind)
{
    return parser_at(parser, kind) && (parser_advance(parser), true);
}

static inline bool parser_accept_word(Parser *parser, Keyword keyword)
{
    return parser_at_word(parser, keyword) && (parser_advance(parser), true);
}

void parser_expect(Parser *parser, TokenKind kind);
void parser_expect_word(Parser *parser, Keyword keyword);
NameRef parser_expect_name(Parser *parser, const char *what);

// Both leave the parser stuck, and return the diagnostic unless it was stuck already.
Diagnostic *parser_fail(Parser *parser, Pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);
Diagnostic *parser_expected(Parser *parser, const char *what);

// Counts a level of nesting. Past the limit it gets stuck. The caller restores `depth`.
void parser_descend(Parser *parser);

// The comments passed since the last call.
const Comment *parser_take_comments(Parser *parser);

// The same, and those before the current token that are on the line just ended.
const Comment *parser_take_line_comments(Parser *parser);

// The same, and all those before the current token.
const Comment *parser_take_all_comments(Parser *parser);

// The source from `start` up to the current token, with secrets hidden.
const char *parser_text_since(Parser *parser, const char *start);

// parse_literal.c
Expr *parse_number(Parser *parser);
Expr *parse_string(Parser *parser);
Expr *parse_time_literal(Parser *parser);
int64_t time_unit_microseconds(Keyword unit); // 0 if the word is no unit
Expr *parse_interval(Parser *parser);         // a number and a unit, once or more

// parse_type.c
const Type *parse_type(Parser *parser);
bool parser_at_declaration(const Parser *parser);

// parse_expr.c
Expr *parse_expression(Parser *parser);
Expr *parse_expression_at(Parser *parser, Level level); // takes operators of that level and tighter
bool parser_at_list(const Parser *parser);              // only SQL has lists
Expr *parse_fields(Parser *parser, TokenKind separator);

// parse_pattern.c
Pattern *parse_pattern(Parser *parser);

// parse_stmt.c
Stmt *parse_statement(Parser *parser);
bool parser_at_statement(const Parser *parser); // one that a keyword opens, but for a label
Stmt *parse_outer_declaration(Parser *parser);  // it may be a function's
Stmt *parse_block(Parser *parser);
Stmt *parse_declarations(Parser *parser); // up to END or the end of the code, as a block

// Each of these reads all the code, and returns an unread node where it can't.
Expr *parse_whole_expression(Parser *parser);
Stmt *parse_whole_block(Parser *parser); // the braces are optional

#endif
