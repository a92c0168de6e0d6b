// The parser's means: tokens, errors and comments. The grammar is in the parse_*.c files.
#include "splash/parser.h"

#include "base/limits.h"
#include "base/secret.h"

static const char *todo_message(const Parser *parser)
{
    const char *mark = parser->token.text;
    return arena_format(parser->arena, "the conversion is not finished here: %.*s",
                        (int)strcspn(mark, ")") + 1, mark);
}

// A TODO line is reported and passed over, so that the statement after it is still checked.
static void read_token(Parser *parser)
{
    lexer_next(&parser->lexer, &parser->token);
    while (G_UNLIKELY(parser->token.kind == TOKEN_TODO) &&
           memchr(parser->token.text, ':', parser->token.length)) {
        const Comment *comments = parser->token.comments;
        report(parser->context, DIAG_TODO, parser->token.pos, "%s", todo_message(parser));
        lexer_next(&parser->lexer, &parser->token);
        parser->token.comments = comments_join(parser->arena, comments, parser->token.comments);
    }
}

void parser_init(Parser *parser, Context *context, const Project *project, Code code)
{
    *parser = (Parser){
        .context = context,
        .arena = &context->arena,
        .dialect = project->dialect,
        .money = project->money,
        .lexer = lexer_start(context, code),
    };
    read_token(parser);
}

ParserMark parser_mark(const Parser *parser)
{
    return (ParserMark){parser->lexer, parser->token, parser->comments};
}

void parser_rewind(Parser *parser, const ParserMark *mark)
{
    parser->lexer = mark->lexer;
    parser->token = mark->token;
    parser->comments = mark->comments;
    parser->is_stuck = false;
}

// A comment inside a construct can't stay there, since the layout changes; it goes before the construct.
static void pass_comments(Parser *parser)
{
    const Comment *earlier = parser->comments;
    parser->comments = comments_join(parser->arena, earlier, parser->token.comments);
    for (Comment *copy = (Comment *)parser->comments; copy != earlier; copy = (Comment *)copy->previous)
        copy->is_trailing = false;
    parser->token.comments = NULL;
}

void parser_advance(Parser *parser)
{
    if (parser->is_stuck)
        return;
    if (parser->token.comments)
        pass_comments(parser);
    read_token(parser);
}

Token parser_peek(const Parser *parser, uint32_t distance)
{
    Lexer lexer = parser->lexer;
    Token token = parser->token;
    while (distance-- > 0 && !parser->is_stuck)
        lexer_next(&lexer, &token);
    return token;
}

static Diagnostic *get_stuck(Parser *parser, DiagnosticCode code, Pos pos, const char *message)
{
    // Recovery that runs into the same trouble again has nothing new to say.
    const bool is_news = !parser->is_stuck && pos > parser->last_error;
    parser->last_error = MAX(parser->last_error, pos);
    parser->is_stuck = true;
    parser->token.kind = TOKEN_END;
    parser->token.keyword = KW_NONE;
    return is_news ? report(parser->context, code, pos, "%s", message) : NULL;
}

Diagnostic *parser_fail(Parser *parser, Pos pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return get_stuck(parser, DIAG_SYNTAX, pos, message);
}

Diagnostic *parser_expected(Parser *parser, const char *what)
{
    const Token token = parser->token;
    if (token.kind == TOKEN_TODO)
        return get_stuck(parser, DIAG_TODO, token.pos, todo_message(parser));
    if (token.kind == TOKEN_UNCLOSED) {
        const char *thing = token.text[0] == '/' ? "comment"
                            : token.text[0] == '\'' || (token.text[0] == '"' && parser->lexer.is_sql)
                                ? "string"
                                : "quoted name";
        return parser_fail(parser, token.pos, "this %s is never closed", thing);
    }
    // A string may be a password, so it is not repeated.
    if (token.kind == TOKEN_END || token.kind == TOKEN_STRING || token.text[0] == '"')
        return parser_fail(parser, token.pos, "expected %s, found %s", what,
                           token.kind == TOKEN_END ? "the end of the code"
                           : token.name            ? "a quoted name"
                                                   : "a string");
    return parser_fail(parser, token.pos, "expected %s, found '%.*s'", what, (int)token.length, token.text);
}

void parser_expect(Parser *parser, TokenKind kind)
{
    if (!parser_accept(parser, kind) && !parser->is_stuck)
        parser_expected(parser, arena_format(parser->arena, "'%s'", token_spelling(kind)));
}

void parser_expect_word(Parser *parser, Keyword keyword)
{
    if (parser_accept_word(parser, keyword))
        return;
    const char *word = keyword_spelling(keyword);
    g_autofree char *shown =
        parser->dialect == DIALECT_CCL ? g_ascii_strup(word, -1) : g_strdup_printf("'%s'", word);
    parser_expected(parser, shown);
}

NameRef parser_expect_name(Parser *parser, const char *what)
{
    const NameRef ref = {parser->token.name, parser->token.pos, NOT_FOUND};
    if (parser_accept(parser, TOKEN_NAME))
        return ref;
    parser_expected(parser, what);
    return (NameRef){name_of(parser->context, ""), ref.pos, NOT_FOUND};
}

void parser_descend(Parser *parser)
{
    if (++parser->depth > LIMIT_NESTING && !parser->is_stuck)
        get_stuck(parser, DIAG_LIMIT, parser->token.pos,
                  arena_format(parser->arena, "the code is nested more than %d deep", LIMIT_NESTING));
}

const Comment *parser_take_comments(Parser *parser)
{
    const Comment *comments = parser->comments;
    parser->comments = NULL;
    return comments;
}

const Comment *parser_take_line_comments(Parser *parser)
{
    // The trailing ones come first in the source, and so last in the list.
    const Comment **link = &parser->token.comments;
    parser->token.comments = comments_join(parser->arena, NULL, parser->token.comments);
    while (*link && !(*link)->is_trailing)
        link = (const Comment **)&(*link)->previous;
    const Comment *trailing = *link;
    *link = NULL;
    return comments_join(parser->arena, parser_take_comments(parser), trailing);
}

const Comment *parser_take_all_comments(Parser *parser)
{
    pass_comments(parser);
    return parser_take_comments(parser);
}

const char *parser_text_since(Parser *parser, const char *start)
{
    char *text = arena_string(parser->arena, start, (size_t)(parser->token.text - start));
    secret_hide(text);
    return g_strstrip(text);
}
