// The tokens of expressions, SPLASH and CCL.
#ifndef SPLASH_LEXER_H
#define SPLASH_LEXER_H

#include "base/context.h"
#include "ir/comment.h"

// From this offset on, the text runs in step with the source from this position on.
typedef struct Anchor {
    uint32_t offset;
    Pos pos;
} Anchor;

// Code, and where it came from. Code inside XML has lost its references and CDATA marks, so it needs an
// anchor after each; a file of its own has just one.
typedef struct Code {
    const char *text; // ends in a NUL
    const Anchor *anchors;
    uint32_t anchor_count;
    bool is_sql; // double quotes also make strings, backticks quote names, and -- starts a comment
} Code;

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_INVALID,
    TOKEN_UNCLOSED, // a string, quoted name or comment without its end
    TOKEN_TODO,     // TODO(code), which the converter leaves; with a colon after it, the whole line
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_COLON,
    TOKEN_DOT,
    TOKEN_ASSIGN,
    TOKEN_BAR,
    TOKEN_DOUBLE_BAR,
    TOKEN_DOUBLE_AMPERSAND,
    TOKEN_BANG,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_PERCENT,
    TOKEN_CARET,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_EQUAL,
    TOKEN_KIND_COUNT
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Keyword keyword; // of a name without quotes
    Pos pos;
    uint32_t length;
    const char *text;
    const Name *name;
    const Comment *comments; // those between the token before and this one
    bool follows_blank_line;
} Token;

// A copy of a Lexer reads on from the same place, which is how parsers look ahead and go back.
typedef struct Lexer {
    Context *context;
    const char *text, *next;
    const Anchor *anchor, *last_anchor;
    bool is_sql;
} Lexer;

Lexer lexer_start(Context *context, Code code);
void lexer_next(Lexer *lexer, Token *token);

// How a punctuation token is written; null for the other kinds.
const char *token_spelling(TokenKind kind);

#endif
