// SPLASH declarations and statements.
#include "splash/parser.h"

static Variable *parse_variable(Parser *parser, const Type *type, VariableRole role)
{
    const NameRef name = parser_expect_name(parser, "a name");
    return CLONE(parser->arena, Variable,
                 &((Variable){.name = name.name, .pos = name.pos, .written = type, .role = role}));
}

// function = type name "(" [ type name { "," type name } ] ")" block
static void parse_function(Parser *parser, Stmt *stmt, const Type *result)
{
    const NameRef name = parser_expect_name(parser, "a name");
    Function *function =
        CLONE(parser->arena, Function, &((Function){.name = name.name, .pos = name.pos, .written = result}));
    parser_expect(parser, TOKEN_OPEN_PAREN);
    if (!parser_at(parser, TOKEN_CLOSE_PAREN)) {
        do
            ARRAY_PUSH(parser->arena, function->parameters,
                       parse_variable(parser, parse_type(parser), VARIABLE_LOCAL));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    stmt->kind = STMT_FUNCTION;
    stmt->function = function;
    stmt->comments = parser_take_comments(parser);
    stmt->body = function->body = parse_block(parser);
    parser_accept(parser, TOKEN_SEMICOLON);
}

// declaration = TYPEDEF type name ";" | function | [ PARAMETER ] type declarator { "," declarator } ";"
// declarator  = name [ ":=" expression ]
static void parse_declaration(Parser *parser, Stmt *stmt, bool is_outermost)
{
    if (parser_accept_word(parser, KW_TYPEDEF)) {
        stmt->kind = STMT_TYPEDEF;
        stmt->variable = parse_variable(parser, parse_type(parser), VARIABLE_TYPEDEF);
        parser_expect(parser, TOKEN_SEMICOLON);
        return;
    }
    const bool is_parameter = parser->dialect == DIALECT_CCL && parser_accept_word(parser, KW_PARAMETER);
    const Type *type = parse_type(parser);
    if (is_outermost && !is_parameter && parser_peek(parser, 1).kind == TOKEN_OPEN_PAREN) {
        parse_function(parser, stmt, type);
        return;
    }
    stmt->kind = STMT_VARIABLES;
    do {
        Variable *variable = parse_variable(parser, type, is_parameter ? VARIABLE_PARAMETER : VARIABLE_LOCAL);
        variable->sibling = stmt->declarators.count ? stmt->declarators.items[0].variable : NULL;
        Expr *initial = parser_accept(parser, TOKEN_ASSIGN) ? parse_expression(parser) : NULL;
        ARRAY_PUSH(parser->arena, stmt->declarators, (Declarator){variable, initial});
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_SEMICOLON);
}

static Expr *parse_parenthesized(Parser *parser)
{
    parser_expect(parser, TOKEN_OPEN_PAREN);
    Expr *expr = parse_expression(parser);
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    return expr;
}

static void parse_body(Parser *parser, Stmt *stmt)
{
    stmt->comments = parser_take_comments(parser);
    stmt->body = parse_statement(parser);
}

// if = IF "(" expression ")" statement [ ELSE statement ]
static void parse_if(Parser *parser, Stmt *stmt)
{
    for (;;) {
        stmt->expr = parse_parenthesized(parser);
        parse_body(parser, stmt);
        if (!parser_accept_word(parser, KW_ELSE))
            return;
        const Pos pos = parser->token.pos;
        if (!parser_accept_word(parser, KW_IF))
            break;
        stmt = stmt->otherwise = stmt_new(parser->arena, STMT_IF, pos, NULL);
    }
    stmt->otherwise = parse_statement(parser);
}

// for = FOR "(" name IN expression [ WHERE name "=" expression { "," name "=" expression } ] ")" statement
static void parse_for(Parser *parser, Stmt *stmt)
{
    parser_expect(parser, TOKEN_OPEN_PAREN);
    stmt->loop.variable = parse_variable(parser, NULL, VARIABLE_LOCAL);
    parser_expect_word(parser, KW_IN);
    stmt->expr = parse_expression(parser);
    if (parser_accept_word(parser, KW_WHERE)) {
        if (!parser_at(parser, TOKEN_NAME))
            parser_expected(parser, "a column's name");
        stmt->loop.where = parse_fields(parser, TOKEN_COMMA);
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    parse_body(parser, stmt);
}

// STMT_EXPRESSION where the token is not a statement's keyword, or is plainly used as a name.
static StmtKind keyword_statement(const Parser *parser)
{
    static const StmtKind kinds[KEYWORD_COUNT] = {
        [KW_IF] = STMT_IF,         [KW_WHILE] = STMT_WHILE,       [KW_FOR] = STMT_FOR,
        [KW_SWITCH] = STMT_SWITCH, [KW_CASE] = STMT_LABEL,        [KW_DEFAULT] = STMT_LABEL,
        [KW_BREAK] = STMT_BREAK,   [KW_EXIT] = STMT_EXIT,         [KW_RETURN] = STMT_RETURN,
        [KW_OUTPUT] = STMT_OUTPUT, [KW_CONTINUE] = STMT_CONTINUE,
    };
    const StmtKind kind = kinds[parser->token.keyword];
    if (kind == STMT_UNREAD)
        return STMT_EXPRESSION;
    const Token next = parser_peek(parser, 1);
    const bool is_name = next.kind == TOKEN_DOT || next.kind == TOKEN_ASSIGN;
    return is_name || (kind == STMT_LABEL && next.keyword == KW_WHEN) ? STMT_EXPRESSION : kind;
}

// statement = if | for | ( WHILE | SWITCH ) "(" expression ")" statement | ( CASE expression | DEFAULT ) ":"
//           | ( BREAK | CONTINUE | EXIT | RETURN [ expression ] | OUTPUT expression | [ expression ] ) ";"
static void parse_rest(Parser *parser, Stmt *stmt, Keyword word)
{
    if (stmt->kind == STMT_IF) {
        parse_if(parser, stmt);
    } else if (stmt->kind == STMT_FOR) {
        parse_for(parser, stmt);
    } else if (stmt->kind == STMT_WHILE || stmt->kind == STMT_SWITCH) {
        stmt->expr = parse_parenthesized(parser);
        if (stmt->kind == STMT_SWITCH && !parser_at(parser, TOKEN_OPEN_BRACE))
            parser_expect(parser, TOKEN_OPEN_BRACE);
        parse_body(parser, stmt);
    } else if (stmt->kind == STMT_LABEL) {
        stmt->expr = word == KW_CASE ? parse_expression(parser) : NULL;
        parser_expect(parser, TOKEN_COLON);
    } else {
        const bool may_have_value = stmt->kind == STMT_RETURN || stmt->kind == STMT_EXPRESSION;
        if (stmt->kind == STMT_OUTPUT || (may_have_value && !parser_at(parser, TOKEN_SEMICOLON)))
            stmt->expr = parse_expression(parser);
        parser_expect(parser, TOKEN_SEMICOLON);
    }
}

static Stmt *parse_one(Parser *parser, bool is_outermost)
{
    const Token first = parser->token;
    Stmt *stmt;
    parser_descend(parser);
    if (!is_outermost && parser_at(parser, TOKEN_OPEN_BRACE)) {
        stmt = parse_block(parser);
    } else {
        stmt = stmt_new(parser->arena, keyword_statement(parser), first.pos, NULL);
        if (is_outermost || (stmt->kind == STMT_EXPRESSION && parser_at_declaration(parser))) {
            parse_declaration(parser, stmt, is_outermost);
        } else {
            if (stmt->kind != STMT_EXPRESSION)
                parser_advance(parser);
            parse_rest(parser, stmt, first.keyword);
        }
        if (!stmt->body)
            stmt->comments = parser_take_line_comments(parser);
    }
    stmt->follows_blank_line = first.follows_blank_line;
    parser->depth--;
    return stmt;
}

Stmt *parse_statement(Parser *parser)
{
    return parse_one(parser, false);
}

bool parser_at_statement(const Parser *parser)
{
    const StmtKind kind = keyword_statement(parser);
    return kind != STMT_EXPRESSION && kind != STMT_LABEL;
}

Stmt *parse_outer_declaration(Parser *parser)
{
    return parse_one(parser, true);
}

static bool at_end_of_list(const Parser *parser, bool is_outermost)
{
    return parser_at(parser, TOKEN_END) ||
           (is_outermost ? parser->dialect == DIALECT_CCL && parser_at_word(parser, KW_END)
                         : parser_at(parser, TOKEN_CLOSE_BRACE));
}

// Passes over a statement that can't be read: up to the first ";" or "}" after the fault that ends it.
static Stmt *skip_statement(Parser *parser, const ParserMark *start, bool is_outermost)
{
    parser_rewind(parser, start);
    const Comment *comments = parser_take_all_comments(parser);
    const bool is_for = parser_at_word(parser, KW_FOR); // written as in C, it has ";" in its head
    int braces = 0, brackets = 0;
    for (bool is_done = false; !is_done;) {
        const TokenKind kind = parser->token.kind;
        const bool is_past_fault = parser->token.pos >= parser->last_error;
        braces += (kind == TOKEN_OPEN_BRACE) - (kind == TOKEN_CLOSE_BRACE);
        brackets += (kind == TOKEN_OPEN_BRACKET) - (kind == TOKEN_CLOSE_BRACKET);
        brackets += is_for ? (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN) : 0;
        parser_advance(parser);
        const bool is_at_stop = kind == TOKEN_CLOSE_BRACE || (kind == TOKEN_SEMICOLON && brackets <= 0);
        is_done = parser_at(parser, TOKEN_END) ||
                  (braces <= 0 && (at_end_of_list(parser, is_outermost) ||
                                   (is_past_fault && is_at_stop && !parser_at_word(parser, KW_ELSE))));
    }
    Stmt *stmt = stmt_new(parser->arena, STMT_UNREAD, start->token.pos, NULL);
    stmt->text = parser_text_since(parser, start->token.text);
    stmt->comments = comments;
    parser->comments = parser->token.comments = NULL; // they are in the text
    return stmt;
}

static void parse_list(Parser *parser, Stmt *block, bool is_outermost)
{
    while (!at_end_of_list(parser, is_outermost)) {
        const ParserMark start = parser_mark(parser);
        Stmt *stmt = parse_one(parser, is_outermost);
        if (parser->is_stuck) {
            const Stmt *attempt = stmt;
            stmt = skip_statement(parser, &start, is_outermost);
            stmt->attempt = attempt;
        }
        if (stmt->kind != STMT_EXPRESSION || stmt->expr || stmt->comments)
            ARRAY_PUSH(parser->arena, block->block.statements, stmt);
    }
    block->block.closing = parser_take_all_comments(parser);
}

// block = "{" { declaration | statement } "}"
Stmt *parse_block(Parser *parser)
{
    Stmt *block = stmt_block(parser->arena, parser->token.pos, 0, NULL);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    parse_list(parser, block, false);
    parser_expect(parser, TOKEN_CLOSE_BRACE);
    return block;
}

Stmt *parse_declarations(Parser *parser)
{
    Stmt *block = stmt_block(parser->arena, parser->token.pos, 0, NULL);
    parse_list(parser, block, true);
    return block;
}

Stmt *parse_whole_block(Parser *parser)
{
    Stmt *block = stmt_block(parser->arena, parser->token.pos, 0, NULL);
    for (parse_list(parser, block, false); !parser_at(parser, TOKEN_END); parse_list(parser, block, false)) {
        const ParserMark stray_brace = parser_mark(parser);
        parser_expected(parser, "a statement");
        ARRAY_PUSH(parser->arena, block->block.statements, skip_statement(parser, &stray_brace, false));
    }
    if (block->block.statements.count != 1 || block->block.statements.items[0]->kind != STMT_BLOCK)
        return block;
    Stmt *inner = block->block.statements.items[0];
    inner->block.closing = comments_join(parser->arena, inner->block.closing, block->block.closing);
    return inner;
}
