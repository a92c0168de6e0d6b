// Expressions, by precedence climbing over the levels of operators.def.
#include "splash/parser.h"

static Expr *node_of(Parser *parser, ExprKind kind, Pos pos, Exprs operands)
{
    return expr_new(parser->arena, kind, pos, operands.count, operands.items);
}

static Expr *placeholder(Parser *parser)
{
    return expr_integer(parser->arena, parser->token.pos, type_basic(TYPE_ERROR), 0);
}

// argument = expression [ AS name ]
static Expr *parse_argument(Parser *parser)
{
    Expr *value = parse_expression(parser);
    if (!parser_accept_word(parser, KW_AS))
        return value;
    Expr *label = expr_new(parser->arena, EXPR_LABEL, value->pos, 1, &value);
    label->path.name = parser_expect_name(parser, "a name").name;
    return label;
}

// call = name "(" [ "*" | [ DISTINCT ] argument { "," argument } ] ")"
static Expr *parse_call(Parser *parser, Pos pos, const Name *library, const Name *name)
{
    Exprs arguments = {0};
    parser_expect(parser, TOKEN_OPEN_PAREN);
    const bool is_count = name->keyword == KW_COUNT;
    const bool is_distinct = parser_at_word(parser, KW_DISTINCT) && parser_peek(parser, 1).kind != TOKEN_DOT;
    if (is_distinct)
        parser_advance(parser);
    if (!(is_count && parser_accept(parser, TOKEN_STAR)) && !parser_at(parser, TOKEN_CLOSE_PAREN)) {
        do
            ARRAY_PUSH(parser->arena, arguments, parse_argument(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    Expr *call = node_of(parser, EXPR_CALL, pos, arguments);
    call->path.qualifier = library;
    call->path.name = name;
    call->is_distinct = is_distinct;
    return call;
}

// case = CASE [ expression ] WHEN expression THEN expression { WHEN ... } [ ELSE expression ] END
static Expr *parse_case(Parser *parser, Pos pos)
{
    Exprs parts = {0};
    const bool has_subject = !parser_at_word(parser, KW_WHEN);
    if (has_subject)
        ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
    do {
        parser_expect_word(parser, KW_WHEN);
        ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
        parser_expect_word(parser, KW_THEN);
        ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
    } while (parser_at_word(parser, KW_WHEN));
    const bool has_else = parser_accept_word(parser, KW_ELSE);
    if (has_else)
        ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
    parser_expect_word(parser, KW_END);
    Expr *expr = node_of(parser, EXPR_CASE, pos, parts);
    expr->has_subject = has_subject;
    expr->has_else = has_else;
    return expr;
}

// cast = CAST "(" type "," expression ")"
static Expr *parse_cast(Parser *parser, Pos pos)
{
    parser_expect(parser, TOKEN_OPEN_PAREN);
    const Type *type = parse_type(parser);
    parser_expect(parser, TOKEN_COMMA);
    Expr *cast = expr_new(parser->arena, EXPR_CAST, pos, 1, (Expr *[]){parse_expression(parser)});
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    cast->written = type;
    return cast;
}

// map = MAP "{" [ expression ":" expression { "," expression ":" expression } ] "}"
static Expr *parse_map(Parser *parser, Pos pos)
{
    Exprs parts = {0};
    parser_expect(parser, TOKEN_OPEN_BRACE);
    if (!parser_at(parser, TOKEN_CLOSE_BRACE)) {
        do {
            ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
            parser_expect(parser, TOKEN_COLON);
            ARRAY_PUSH(parser->arena, parts, parse_expression(parser));
        } while (parser_accept(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_BRACE);
    return node_of(parser, EXPR_MAP, pos, parts);
}

// A record, and a record's type, go on after their first name with another name or with `=`.
bool parser_at_list(const Parser *parser)
{
    if (!parser->lexer.is_sql || !parser_at(parser, TOKEN_OPEN_BRACKET))
        return false;
    const Token first = parser_peek(parser, 1), second = parser_peek(parser, 2);
    if (first.kind != TOKEN_NAME)
        return first.kind != TOKEN_BAR;
    const bool is_type = type_from_keyword(first.keyword) || first.keyword == KW_DECIMAL;
    return second.kind != TOKEN_EQUAL && !(is_type && second.kind != TOKEN_STRING);
}

// list = "[" [ expression { "," expression } ] "]"
static Expr *parse_list(Parser *parser, Pos pos)
{
    Exprs items = {0};
    parser_expect(parser, TOKEN_OPEN_BRACKET);
    if (!parser_at(parser, TOKEN_CLOSE_BRACKET)) {
        do
            ARRAY_PUSH(parser->arena, items, parse_expression(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
    return node_of(parser, EXPR_LIST, pos, items);
}

// Null unless the next token is NaN or Infinity, as results print them.
static Expr *parse_float_word(Parser *parser)
{
    const Token token = parser->token;
    if (!parser->lexer.is_sql ||
        !(g_str_equal(token.name->text, "NaN") || g_str_equal(token.name->text, "Infinity")) ||
        token.text[0] == '`')
        return NULL;
    parser_advance(parser);
    Expr *expr = expr_integer(parser->arena, token.pos, type_basic(TYPE_FLOAT), 0);
    expr->literal.real = g_ascii_strtod(token.name->text, NULL);
    return expr;
}

// fields = { name "=" expression separator }, with one "|" after the keys; the last separator is optional
Expr *parse_fields(Parser *parser, TokenKind separator)
{
    const Pos pos = parser->token.pos;
    Columns fields = {0};
    Exprs values = {0};
    for (bool has_bar = false, may_go_on = true;;) {
        if (!has_bar && parser_accept(parser, TOKEN_BAR)) {
            has_bar = may_go_on = true;
            FOR_EACH (field, fields)
                field->is_key = true;
        }
        if (!may_go_on || !parser_at(parser, TOKEN_NAME))
            break;
        const NameRef name = parser_expect_name(parser, "a field's name");
        ARRAY_PUSH(parser->arena, fields, (Column){.name = name.name, .pos = name.pos});
        parser_expect(parser, TOKEN_EQUAL);
        ARRAY_PUSH(parser->arena, values, parse_expression(parser));
        may_go_on = parser_accept(parser, separator);
    }
    Expr *record = node_of(parser, EXPR_RECORD, pos, values);
    record->fields = schema_new(parser->arena, fields);
    return record;
}

// group = "(" expression { ";" expression } ")"
static Expr *parse_group(Parser *parser, Pos pos)
{
    Expr *expr = parse_expression(parser);
    if (parser_at(parser, TOKEN_SEMICOLON)) {
        Exprs steps = {0};
        ARRAY_PUSH(parser->arena, steps, expr);
        while (parser_accept(parser, TOKEN_SEMICOLON) && !parser_at(parser, TOKEN_CLOSE_PAREN))
            ARRAY_PUSH(parser->arena, steps, parse_expression(parser));
        expr = node_of(parser, EXPR_SEQUENCE, pos, steps);
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    expr->is_parenthesized = true;
    return expr;
}

// Null if the word, which has been passed, is no constant.
static Expr *constant_word(Parser *parser, Keyword word, Pos pos)
{
    static const Opcode opcodes[KEYWORD_COUNT] = {
        [KW_INSERT] = OPCODE_INSERT, [KW_UPDATE] = OPCODE_UPDATE,         [KW_DELETE] = OPCODE_DELETE,
        [KW_UPSERT] = OPCODE_UPSERT, [KW_SAFEDELETE] = OPCODE_SAFEDELETE,
    };
    if (opcodes[word])
        return expr_opcode(parser->arena, pos, opcodes[word]);
    if (word == KW_NULL)
        return expr_integer(parser->arena, pos, type_basic(TYPE_NULL), 0);
    if (word != KW_TRUE && word != KW_FALSE)
        return NULL;
    return expr_integer(parser->arena, pos,
                        type_basic(parser->dialect == DIALECT_ALERI ? TYPE_INTEGER : TYPE_BOOLEAN),
                        word == KW_TRUE);
}

// Null if the word, which has been passed, opens nothing here.
static Expr *parse_after_word(Parser *parser, Keyword word, Pos pos)
{
    if (word == KW_CASE)
        return parse_case(parser, pos);
    if (word == KW_CAST && parser_at(parser, TOKEN_OPEN_PAREN))
        return parse_cast(parser, pos);
    if (word == KW_MAP && parser_at(parser, TOKEN_OPEN_BRACE))
        return parse_map(parser, pos);
    if (word == KW_MAP && parser_at(parser, TOKEN_COLON) && parser_peek(parser, 2).kind == TOKEN_OPEN_PAREN) {
        parser_advance(parser);
        const char *name =
            arena_format(parser->arena, "map:%s", parser_expect_name(parser, "a function").name->text);
        return parse_call(parser, pos, NULL, name_of(parser->context, name));
    }
    if (word == KW_NEW && parser_at(parser, TOKEN_NAME)) {
        Expr *expr = expr_new(parser->arena, EXPR_NEW, pos, 0, NULL);
        expr->written = parse_type(parser);
        return expr;
    }
    return constant_word(parser, word, pos);
}

// Words that end an expression. Taking one for a name would only move the complaint further from the slip.
static bool is_closing_word(Keyword word, Dialect dialect)
{
    if (word == KW_AND || word == KW_OR || word == KW_WHEN || word == KW_THEN || word == KW_ELSE)
        return true;
    return dialect == DIALECT_CCL &&
           (word == KW_FROM || word == KW_WHERE || word == KW_AS || word == KW_END || word == KW_SELECT ||
            word == KW_CREATE || word == KW_GROUP || word == KW_HAVING);
}

// named = name | name "." name | [ name "." ] call | a form that a word opens
static Expr *parse_named(Parser *parser)
{
    const Keyword word = parser->token.keyword;
    if (is_closing_word(word, parser->dialect) && parser_peek(parser, 1).kind != TOKEN_DOT) {
        parser_expected(parser, "an expression");
        return placeholder(parser);
    }
    if ((word == KW_TIMESTAMP || word == KW_INTERVAL) && parser_peek(parser, 1).kind == TOKEN_STRING)
        return parse_time_literal(parser);
    Expr *number = parse_float_word(parser);
    if (number)
        return number;

    const Pos pos = parser->token.pos;
    const bool may_take_star = parser->item_start == pos;
    const Name *qualifier = NULL, *name = parser->token.name;
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_DOT)) {
        if (may_take_star && parser_accept(parser, TOKEN_STAR)) {
            Expr *star = expr_new(parser->arena, EXPR_STAR, pos, 0, NULL);
            star->path.qualifier = name;
            return star;
        }
        qualifier = name;
        name = parser_expect_name(parser, "a column's name").name;
    } else if (word != KW_NONE) {
        Expr *expr = parse_after_word(parser, word, pos);
        if (expr)
            return expr;
    }
    return parser_at(parser, TOKEN_OPEN_PAREN) ? parse_call(parser, pos, qualifier, name)
                                               : expr_dot(parser->arena, pos, qualifier, name);
}

// primary = literal | named | group | list | "[" fields "]"
static Expr *parse_primary(Parser *parser)
{
    const Pos pos = parser->token.pos;
    if (parser_at(parser, TOKEN_NAME))
        return parse_named(parser);
    if (parser_at(parser, TOKEN_NUMBER)) {
        const bool is_interval =
            parser->dialect == DIALECT_CCL && time_unit_microseconds(parser_peek(parser, 1).keyword);
        return is_interval ? parse_interval(parser) : parse_number(parser);
    }
    if (parser_at(parser, TOKEN_STRING))
        return parse_string(parser);
    if (parser_accept(parser, TOKEN_OPEN_PAREN))
        return parse_group(parser, pos);
    if (parser_at_list(parser))
        return parse_list(parser, pos);
    if (parser->lexer.is_sql && parser_at(parser, TOKEN_OPEN_BRACE)) // as results print a map
        return parse_map(parser, pos);
    if (parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        Expr *record = parse_fields(parser, TOKEN_SEMICOLON);
        record->pos = pos;
        parser_expect(parser, TOKEN_CLOSE_BRACKET);
        return record;
    }
    parser_expected(parser, "an expression");
    return placeholder(parser);
}

// A brace after any other expression opens a block.
static bool is_stream_name(const Expr *expr)
{
    return expr->kind == EXPR_NAME &&
           g_str_has_suffix(expr->path.name->text, variable_suffix(VARIABLE_STREAM));
}

// postfix = primary { "." name | "[" expression "]" | "{" expression "}" | "++" | "--" }
static Expr *parse_postfix(Parser *parser)
{
    Expr *expr = parse_primary(parser);
    for (;; parser_descend(parser)) {
        const Pos pos = parser->token.pos;
        const TokenKind kind = parser->token.kind;
        if (parser_accept(parser, TOKEN_DOT)) {
            expr = expr_new(parser->arena, EXPR_FIELD, pos, 1, &expr);
            expr->field = parser_expect_name(parser, "a field's name");
        } else if (kind == TOKEN_OPEN_BRACKET || (kind == TOKEN_OPEN_BRACE && is_stream_name(expr))) {
            const bool is_index = kind == TOKEN_OPEN_BRACKET;
            parser_advance(parser);
            expr = expr_new(parser->arena, is_index ? EXPR_INDEX : EXPR_SEARCH, pos, 2,
                            (Expr *[]){expr, parse_expression(parser)});
            parser_expect(parser, is_index ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE_BRACE);
        } else if (kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT) {
            parser_advance(parser);
            expr = expr_unary(parser->arena, pos,
                              kind == TOKEN_INCREMENT ? OP_POST_INCREMENT : OP_POST_DECREMENT, expr, NULL);
        } else {
            return expr;
        }
    }
}

static bool is_bare(const Expr *expr, Operator op)
{
    return expr->op == op && !expr->is_parenthesized;
}

// No source gives Aleri's precedence for these forms, so the reading taken is spelled out.
static void warn_of_reading(Parser *parser, Pos pos, const char *written, const char *reading)
{
    if (parser->dialect == DIALECT_ALERI && !parser->is_stuck)
        report(parser->context, DIAG_PRECEDENCE, pos, "%s is read as %s", written, reading);
}

// The smallest long has no positive counterpart, so it can't be a negated literal.
static Expr *parse_smallest_long(Parser *parser, Pos pos)
{
    static const char digits[] = "9223372036854775808";
    const Token *token = &parser->token;
    if (token->kind != TOKEN_NUMBER || !g_str_has_prefix(token->text, digits) ||
        token->length != strlen(digits) + (g_ascii_tolower(token->text[strlen(digits)]) == 'l'))
        return NULL;
    parser_advance(parser);
    Expr *largest = expr_integer(parser->arena, pos, type_basic(TYPE_LONG), INT64_MAX);
    return expr_binary(parser->arena, pos, OP_SUBTRACT,
                       expr_unary(parser->arena, pos, OP_NEGATE, largest, NULL),
                       expr_integer(parser->arena, pos, type_basic(TYPE_INTEGER), 1), NULL);
}

// prefix = NOT test | ( "-" | "+" | "++" | "--" ) prefix | postfix
static Expr *parse_prefix(Parser *parser)
{
    const Pos pos = parser->token.pos;
    const TokenKind kind = parser->token.kind;
    if (parser_at_word(parser, KW_NOT) && parser_peek(parser, 1).kind != TOKEN_DOT) {
        parser_advance(parser);
        Expr *operand = parse_expression_at(parser, LEVEL_NOT);
        if ((operand->kind == EXPR_BINARY || operand->kind == EXPR_IN) && !operand->is_parenthesized)
            warn_of_reading(parser, pos, "'not a = b'", "'not (a = b)'");
        return expr_unary(parser->arena, pos, OP_NOT, operand, NULL);
    }
    if (kind != TOKEN_MINUS && kind != TOKEN_PLUS && kind != TOKEN_INCREMENT && kind != TOKEN_DECREMENT)
        return parse_postfix(parser);
    parser_advance(parser);
    Expr *smallest = kind == TOKEN_MINUS ? parse_smallest_long(parser, pos) : NULL;
    if (smallest)
        return smallest;
    Expr *operand = parse_expression_at(parser, LEVEL_PREFIX);
    const Operator op = kind == TOKEN_MINUS       ? OP_NEGATE
                        : kind == TOKEN_INCREMENT ? OP_PRE_INCREMENT
                                                  : OP_PRE_DECREMENT;
    return kind == TOKEN_PLUS ? operand : expr_unary(parser->arena, pos, op, operand, NULL);
}

static Operator binary_operator(const Token *token)
{
    static const Operator signs[TOKEN_KIND_COUNT] = {
        [TOKEN_PLUS] = OP_ADD,
        [TOKEN_MINUS] = OP_SUBTRACT,
        [TOKEN_DOUBLE_BAR] = OP_CONCATENATE,
        [TOKEN_STAR] = OP_MULTIPLY,
        [TOKEN_SLASH] = OP_DIVIDE,
        [TOKEN_PERCENT] = OP_REMAINDER,
        [TOKEN_CARET] = OP_POWER,
        [TOKEN_EQUAL] = OP_EQUAL,
        [TOKEN_NOT_EQUAL] = OP_NOT_EQUAL,
        [TOKEN_LESS] = OP_LESS,
        [TOKEN_LESS_EQUAL] = OP_LESS_EQUAL,
        [TOKEN_GREATER] = OP_GREATER,
        [TOKEN_GREATER_EQUAL] = OP_GREATER_EQUAL,
    };
    const Keyword word = token->keyword;
    return word == KW_AND ? OP_AND : word == KW_OR ? OP_OR : word == KW_XOR ? OP_XOR : signs[token->kind];
}

static Expr *parse_binary(Parser *parser, Expr *left, Operator op)
{
    const Pos pos = parser->token.pos;
    parser_advance(parser);
    // Only ^ groups to the right.
    Expr *right = parse_expression_at(parser, op == OP_POWER ? LEVEL_POWER : operator_level(op) + 1);
    if (op == OP_POWER && is_bare(left, OP_NEGATE))
        warn_of_reading(parser, pos, "'-a ^ b'", "'(-a) ^ b'");
    if (op == OP_POWER && is_bare(right, OP_POWER))
        warn_of_reading(parser, pos, "'a ^ b ^ c'", "'a ^ (b ^ c)'");
    return expr_binary(parser->arena, pos, op, left, right, NULL);
}

static bool is_test_word(Keyword word)
{
    return word == KW_IN || word == KW_LIKE || word == KW_IS || word == KW_NOT;
}

// test = operand ( IS [ NOT ] NULL | [ NOT ] LIKE operand | [ NOT ] IN "(" expression { "," expression } ")"
// )
static Expr *parse_test(Parser *parser, Expr *left)
{
    const Pos pos = parser->token.pos;
    if (parser_accept_word(parser, KW_IS)) {
        const Operator op = parser_accept_word(parser, KW_NOT) ? OP_IS_NOT_NULL : OP_IS_NULL;
        parser_expect_word(parser, KW_NULL);
        return expr_unary(parser->arena, pos, op, left, NULL);
    }
    const bool is_negated = parser_accept_word(parser, KW_NOT);
    Expr *test;
    if (parser_at_word(parser, KW_LIKE)) {
        test = parse_binary(parser, left, OP_LIKE);
    } else {
        Exprs operands = {0};
        ARRAY_PUSH(parser->arena, operands, left);
        parser_expect_word(parser, KW_IN);
        parser_expect(parser, TOKEN_OPEN_PAREN);
        do
            ARRAY_PUSH(parser->arena, operands, parse_expression(parser));
        while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_CLOSE_PAREN);
        test = node_of(parser, EXPR_IN, pos, operands);
    }
    return is_negated ? expr_unary(parser->arena, pos, OP_NOT, test, NULL) : test;
}

Expr *parse_expression_at(Parser *parser, Level level)
{
    const uint32_t depth = parser->depth;
    parser_descend(parser);
    Expr *expr = parse_prefix(parser);
    for (;;) {
        const Operator op = binary_operator(&parser->token);
        if (op != OP_NONE && operator_level(op) >= level)
            expr = parse_binary(parser, expr, op);
        else if (is_test_word(parser->token.keyword) && level <= LEVEL_TEST)
            expr = parse_test(parser, expr);
        else
            break;
        // Later stages wrap these in other nodes, so a chain of them nests.
        if (expr->kind != EXPR_BINARY || expr_is_comparison(expr) || op == OP_XOR)
            parser_descend(parser);
    }
    const Pos pos = parser->token.pos;
    if (level == LEVEL_ASSIGNMENT && parser_accept(parser, TOKEN_ASSIGN))
        expr = expr_new(parser->arena, EXPR_ASSIGN, pos, 2, (Expr *[]){expr, parse_expression(parser)});
    parser->depth = depth;
    return expr;
}

// expression = target ":=" expression | operators over prefixes
Expr *parse_expression(Parser *parser)
{
    return parse_expression_at(parser, LEVEL_ASSIGNMENT);
}

Expr *parse_whole_expression(Parser *parser)
{
    const ParserMark start = parser_mark(parser);
    Expr *expr = parse_expression(parser);
    if (!parser_at(parser, TOKEN_END))
        parser_expected(parser, "an operator or the end of the expression");
    if (!parser->is_stuck)
        return expr;
    parser_rewind(parser, &start);
    while (!parser_at(parser, TOKEN_END))
        lexer_next(&parser->lexer, &parser->token);
    expr = expr_new(parser->arena, EXPR_UNREAD, start.token.pos, 0, NULL);
    expr->text = parser_text_since(parser, start.token.text);
    parser->token.comments = start.token.comments;
    return expr;
}
