#include "splash/lexer.h"

static const char *const spellings[TOKEN_KIND_COUNT] = {
    [TOKEN_OPEN_PAREN] = "(",     [TOKEN_CLOSE_PAREN] = ")",
    [TOKEN_OPEN_BRACKET] = "[",   [TOKEN_CLOSE_BRACKET] = "]",
    [TOKEN_OPEN_BRACE] = "{",     [TOKEN_CLOSE_BRACE] = "}",
    [TOKEN_COMMA] = ",",          [TOKEN_SEMICOLON] = ";",
    [TOKEN_COLON] = ":",          [TOKEN_DOT] = ".",
    [TOKEN_ASSIGN] = ":=",        [TOKEN_BAR] = "|",
    [TOKEN_DOUBLE_BAR] = "||",    [TOKEN_BANG] = "!",
    [TOKEN_PLUS] = "+",           [TOKEN_DOUBLE_AMPERSAND] = "&&",
    [TOKEN_MINUS] = "-",          [TOKEN_STAR] = "*",
    [TOKEN_SLASH] = "/",          [TOKEN_PERCENT] = "%",
    [TOKEN_CARET] = "^",          [TOKEN_INCREMENT] = "++",
    [TOKEN_DECREMENT] = "--",     [TOKEN_EQUAL] = "=",
    [TOKEN_NOT_EQUAL] = "<>",     [TOKEN_LESS] = "<",
    [TOKEN_LESS_EQUAL] = "<=",    [TOKEN_GREATER] = ">",
    [TOKEN_GREATER_EQUAL] = ">=",
};

const char *token_spelling(TokenKind kind)
{
    return spellings[kind];
}

Lexer lexer_start(Context *context, Code code)
{
    return (Lexer){context,    code.text, code.text, code.anchors, code.anchors + code.anchor_count - 1,
                   code.is_sql};
}

static Pos position_of(Lexer *lexer, const char *at)
{
    const uint32_t offset = (uint32_t)(at - lexer->text);
    while (lexer->anchor < lexer->last_anchor && lexer->anchor[1].offset <= offset)
        lexer->anchor++;
    return lexer->anchor->pos + (offset - lexer->anchor->offset);
}

// Text pasted from a document or a mail has no-break spaces.
static bool is_no_break_space(const char *c)
{
    return c[0] == '\xC2' && c[1] == '\xA0';
}

// Returns the start of the token. An unclosed comment is left to be that token.
static const char *skip_blanks_and_comments(Lexer *lexer, Token *token)
{
    const char *c = lexer->next;
    bool is_same_line = c != lexer->text;
    for (uint32_t line_ends = 0;;) {
        if (*c == ' ' || *c == '\t' || *c == '\f' || (c[0] == '\r' && c[1] == '\n')) {
            c++;
        } else if (*c == '\n' || *c == '\r') {
            c++;
            is_same_line = false;
            token->follows_blank_line |= ++line_ends > 1;
        } else if (is_no_break_space(c)) {
            c += 2;
        } else if ((c[0] == '/' && (c[1] == '/' || c[1] == '*')) ||
                   (c[0] == '-' && c[1] == '-' && lexer->is_sql)) {
            const char *end = c[1] != '*' ? c + strcspn(c, "\r\n") : strstr(c + 2, "*/");
            if (!end)
                return c;
            token->comments = comment_add(&lexer->context->arena, token->comments, c + 2,
                                          (size_t)(end - c - 2), is_same_line);
            c = c[1] != '*' ? end : end + 2;
            line_ends = 0;
        } else {
            return c;
        }
    }
}

static const char *name_end(const char *c)
{
    for (;;) {
        while (g_ascii_isalnum(*c) || *c == '_' || *c == '$')
            c++;
        if (!(*c & 0x80) || !(g_unichar_isalnum(g_utf8_get_char(c)) || g_unichar_ismark(g_utf8_get_char(c))))
            return c;
        c = g_utf8_next_char(c);
    }
}

static const char *digits_end(const char *c)
{
    while (g_ascii_isdigit(*c))
        c++;
    return c;
}

// Takes the letters that follow too: the parser knows the suffixes, and refuses the rest.
static const char *number_end(const char *c)
{
    c = digits_end(c);
    if (*c == '.')
        c = digits_end(c + 1);
    if ((*c == 'e' || *c == 'E') && (c[1] == '+' || c[1] == '-') && g_ascii_isdigit(c[2]))
        c += 2;
    return name_end(c);
}

static const char *read_string(const char *start, Token *token)
{
    const char *c = start + 1;
    while (*c && (*c != *start || c[1] == *start))
        c += (*c == '\\' || *c == *start) && c[1] ? 2 : 1;
    token->kind = *c ? TOKEN_STRING : TOKEN_UNCLOSED;
    return *c ? c + 1 : c;
}

static const char *read_quoted_name(Lexer *lexer, const char *start, Token *token)
{
    const char *end = start + 1 + strcspn(start + 1, (const char[]){*start, '\r', '\n', '\0'});
    if (*end != *start) {
        token->kind = TOKEN_UNCLOSED;
        return end;
    }
    token->kind = TOKEN_NAME;
    token->name = name_intern(lexer->context, start + 1, (size_t)(end - start - 1));
    return end + 1;
}

static TokenKind punctuation_at(const char *c)
{
    switch (c[0]) {
    case '(': return TOKEN_OPEN_PAREN;
    case ')': return TOKEN_CLOSE_PAREN;
    case '[': return TOKEN_OPEN_BRACKET;
    case ']': return TOKEN_CLOSE_BRACKET;
    case '{': return TOKEN_OPEN_BRACE;
    case '}': return TOKEN_CLOSE_BRACE;
    case ',': return TOKEN_COMMA;
    case ';': return TOKEN_SEMICOLON;
    case '.': return TOKEN_DOT;
    case '*': return TOKEN_STAR;
    case '/': return TOKEN_SLASH;
    case '%': return TOKEN_PERCENT;
    case '^': return TOKEN_CARET;
    case '=': return TOKEN_EQUAL;
    case ':': return c[1] == '=' ? TOKEN_ASSIGN : TOKEN_COLON;
    case '|': return c[1] == '|' ? TOKEN_DOUBLE_BAR : TOKEN_BAR;
    case '&': return c[1] == '&' ? TOKEN_DOUBLE_AMPERSAND : TOKEN_INVALID;
    case '!': return c[1] == '=' ? TOKEN_NOT_EQUAL : TOKEN_BANG;
    case '+': return c[1] == '+' ? TOKEN_INCREMENT : TOKEN_PLUS;
    case '-': return c[1] == '-' ? TOKEN_DECREMENT : TOKEN_MINUS;
    case '<': return c[1] == '=' ? TOKEN_LESS_EQUAL : c[1] == '>' ? TOKEN_NOT_EQUAL : TOKEN_LESS;
    case '>': return c[1] == '=' ? TOKEN_GREATER_EQUAL : TOKEN_GREATER;
    default: return TOKEN_INVALID;
    }
}

// Null unless the word at `start` opens a TODO mark.
static const char *todo_end(const char *start, const char *word_end)
{
    if (word_end - start != 4 || strncmp(start, "TODO(", 5) != 0)
        return NULL;
    const char *end = start + 5 + strspn(start + 5, "abcdefghijklmnopqrstuvwxyz-");
    return *end != ')' ? NULL : end[1] == ':' ? end + strcspn(end, "\r\n") : end + 1;
}

// Sets the token's kind and name, and returns its end.
static const char *read_token(Lexer *lexer, const char *start, Token *token)
{
    if (g_ascii_isdigit(*start) || (*start == '.' && g_ascii_isdigit(start[1]))) {
        token->kind = TOKEN_NUMBER;
        return number_end(start);
    }
    const char *end = name_end(start);
    const char *todo = *end == '(' ? todo_end(start, end) : NULL;
    if (todo) {
        token->kind = TOKEN_TODO;
        return todo;
    }
    if (end > start) {
        token->kind = TOKEN_NAME;
        token->name = name_intern(lexer->context, start, (size_t)(end - start));
        token->keyword = token->name->keyword;
        return end;
    }
    if (!*start)
        return start;
    if (*start == '\'' || (*start == '"' && lexer->is_sql))
        return read_string(start, token);
    if (*start == (lexer->is_sql ? '`' : '"'))
        return read_quoted_name(lexer, start, token);
    if (start[0] == '/' && start[1] == '*') {
        token->kind = TOKEN_UNCLOSED;
        return start + strlen(start);
    }
    token->kind = punctuation_at(start);
    return token->kind == TOKEN_INVALID ? g_utf8_next_char(start)
                                        : start + (spellings[token->kind][1] ? 2 : 1);
}

void lexer_next(Lexer *lexer, Token *token)
{
    *token = (Token){.kind = TOKEN_END};
    token->text = skip_blanks_and_comments(lexer, token);
    token->pos = position_of(lexer, token->text);
    lexer->next = read_token(lexer, token->text, token);
    token->length = (uint32_t)(lexer->next - token->text);
}
