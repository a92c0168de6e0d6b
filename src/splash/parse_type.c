// Types as they are written.
#include "splash/parser.h"

static uint8_t parse_bounded(Parser *parser, const char *what, int least, int most)
{
    const Token token = parser->token;
    const Expr *number = parser_at(parser, TOKEN_NUMBER) ? parse_number(parser) : NULL;
    if (number && type_is_whole(number->type) && number->literal.integer >= least &&
        number->literal.integer <= most)
        return (uint8_t)number->literal.integer;
    parser_fail(parser, token.pos, "expected %s from %d to %d", what, least, most);
    return (uint8_t)least;
}

// record_type = "[" { type name ";" } [ "|" { type name ";" } ] "]"      the last ";" is optional
static const Type *parse_record_type(Parser *parser)
{
    Columns fields = {0};
    bool has_bar = false;
    while (!parser_at(parser, TOKEN_CLOSE_BRACKET) && !parser->is_stuck) {
        if (!has_bar && parser_accept(parser, TOKEN_BAR)) {
            has_bar = true;
            FOR_EACH (field, fields)
                field->is_key = true;
            continue;
        }
        const Type *type = parse_type(parser);
        const NameRef name = parser_expect_name(parser, "a field's name");
        ARRAY_PUSH(parser->arena, fields, (Column){.name = name.name, .type = type, .pos = name.pos});
        if (!parser_at(parser, TOKEN_BAR) && !parser_at(parser, TOKEN_CLOSE_BRACKET))
            parser_expect(parser, TOKEN_SEMICOLON);
    }
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
    return type_new(parser->arena, (Type){.kind = TYPE_RECORD, .schema = schema_new(parser->arena, fields)});
}

// cache_option = AUTO | MANUAL | COALESCE | JUMP | NOJUMP | count EVENTS | count SECONDS | name ( ASC | DESC
// )
static void parse_cache_option(Parser *parser, Cache *cache)
{
    const Keyword word = parser->token.keyword, next = parser_peek(parser, 1).keyword;
    if (next == KW_ASC || next == KW_DESC) {
        ARRAY_PUSH(parser->arena, cache->order,
                   (CacheOrder){parser_expect_name(parser, "a column"), next == KW_DESC});
    } else if (next == KW_EVENTS || next == KW_SECONDS) {
        Expr *count = parser_at(parser, TOKEN_NUMBER) ? parse_number(parser) : parse_expression(parser);
        *(next == KW_EVENTS ? &cache->event_limit : &cache->second_limit) = count;
    } else if (word == KW_AUTO || word == KW_MANUAL) {
        cache->is_manual = word == KW_MANUAL;
    } else if (word == KW_JUMP || word == KW_NOJUMP) {
        cache->is_jumping = word == KW_JUMP;
    } else if (word == KW_COALESCE) {
        cache->is_coalescing = true;
    } else {
        parser_expected(parser, "an event cache's option, such as coalesce, 10 events or price desc");
    }
    parser_advance(parser);
}

// cache = name [ "[" [ name { "," name } ] "]" ] { "," cache_option }
static Cache *parse_cache(Parser *parser)
{
    Cache *cache = NEW(parser->arena, Cache);
    cache->input = parser_expect_name(parser, "an input's name");
    cache->has_bucket_list = parser_accept(parser, TOKEN_OPEN_BRACKET);
    if (cache->has_bucket_list && !parser_accept(parser, TOKEN_CLOSE_BRACKET)) {
        do
            ARRAY_PUSH(parser->arena, cache->bucket, parser_expect_name(parser, "a column"));
        while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_CLOSE_BRACKET);
    }
    while (parser_accept(parser, TOKEN_COMMA))
        parse_cache_option(parser, cache);
    return cache;
}

static TypeKind kind_with_arguments(Keyword word)
{
    static const TypeKind kinds[KEYWORD_COUNT] = {
        [KW_MONEY] = TYPE_MONEY,           [KW_DECIMAL] = TYPE_DECIMAL, [KW_VECTOR] = TYPE_VECTOR,
        [KW_DICTIONARY] = TYPE_DICTIONARY, [KW_TYPEOF] = TYPE_TYPEOF,   [KW_EVENTCACHE] = TYPE_CACHE,
    };
    return kinds[word];
}

static void parse_key_and_value(Parser *parser, Type *type)
{
    type->key = parse_type(parser);
    parser_expect(parser, TOKEN_COMMA);
    type->value = parse_type(parser);
}

// What stands between the parentheses.
static const Type *parse_type_arguments(Parser *parser, Type type)
{
    if (type.kind == TYPE_MONEY)
        return type_money(parse_bounded(parser, "a scale", 1, MAX_MONEY_SCALE));
    if (type.kind == TYPE_DECIMAL) {
        type.precision = parse_bounded(parser, "a precision", 1, MAX_DECIMAL_PRECISION);
        parser_expect(parser, TOKEN_COMMA);
        type.scale = parse_bounded(parser, "a scale", 0, type.precision);
    } else if (type.kind == TYPE_VECTOR) {
        type.value = parse_type(parser);
    } else if (type.kind == TYPE_DICTIONARY) {
        parse_key_and_value(parser, &type);
    } else if (type.kind == TYPE_CACHE) {
        type.cache = parse_cache(parser);
    } else {
        type.of = NEW(parser->arena, struct TypeOf);
        type.of->operand = parse_expression(parser);
        if (type.of->operand->kind == EXPR_NAME)
            ARRAY_PUSH(parser->arena, parser->typeof_operands, type.of->operand->path.name);
    }
    return type_new(parser->arena, type);
}

// Null unless the name, which has been passed, is one of SQL's own for a type. A length has no effect.
static const Type *parse_sql_type(Parser *parser, const Name *name)
{
    static const struct {
        const char *name;
        Type type;
    } types[] = {
        {"bool", {TYPE_BOOLEAN}},         {"tinyint", {TYPE_INTEGER}},
        {"smallint", {TYPE_INTEGER}},     {"int", {TYPE_INTEGER}},
        {"real", {TYPE_FLOAT}},           {"char", {TYPE_STRING}},
        {"varchar", {TYPE_STRING}},       {"text", {TYPE_STRING}},
        {"datetime", {TYPE_BIGDATETIME}}, {"date", {TYPE_DATE, .is_day = true}},
    };
    for (size_t i = 0; parser->lexer.is_sql && i < G_N_ELEMENTS(types); i++) {
        if (g_ascii_strcasecmp(name->text, types[i].name) != 0)
            continue;
        if (parser_accept(parser, TOKEN_OPEN_PAREN)) {
            if (!parser_accept(parser, TOKEN_NUMBER))
                parser_expected(parser, "a length");
            parser_expect(parser, TOKEN_CLOSE_PAREN);
        }
        return &types[i].type;
    }
    return NULL;
}

// type = scalar | record_type | XML | OBJECT | name | MAP "<" type "," type ">"
//      | ( MONEY | DECIMAL | VECTOR | DICTIONARY | TYPEOF | EVENTCACHE ) "(" arguments ")"
static const Type *parse_one_type(Parser *parser)
{
    if (parser_accept(parser, TOKEN_OPEN_BRACKET))
        return parse_record_type(parser);
    const Keyword word = parser->token.keyword;
    const NameRef name = parser_expect_name(parser, "a type");
    if (kind_with_arguments(word) && parser_accept(parser, TOKEN_OPEN_PAREN)) {
        const Type *type =
            parse_type_arguments(parser, (Type){.kind = kind_with_arguments(word), .pos = name.pos});
        parser_expect(parser, TOKEN_CLOSE_PAREN);
        return type;
    }
    if (word == KW_MAP && parser_accept(parser, TOKEN_LESS)) {
        Type map = {.kind = TYPE_MAP};
        parse_key_and_value(parser, &map);
        parser_expect(parser, TOKEN_GREATER);
        return type_new(parser->arena, map);
    }
    if (word == KW_MONEY)
        return parser->money;
    if (word == KW_XML || word == KW_OBJECT)
        return type_basic(word == KW_XML ? TYPE_XML : TYPE_OBJECT);
    const Type *sql = parse_sql_type(parser, name.name), *scalar = sql ? sql : type_from_keyword(word);
    return scalar ? scalar
                  : type_new(parser->arena, (Type){.kind = TYPE_NAMED, .name = name.name, .pos = name.pos});
}

const Type *parse_type(Parser *parser)
{
    parser_descend(parser);
    const Type *type = parse_one_type(parser);
    parser->depth--;
    return type;
}

static bool is_operator_word(Keyword word)
{
    return word == KW_AND || word == KW_OR || word == KW_XOR || word == KW_NOT || word == KW_IN ||
           word == KW_IS || word == KW_LIKE || word == KW_NEW || word == KW_CASE;
}

bool parser_at_declaration(const Parser *parser)
{
    if (parser_at(parser, TOKEN_OPEN_BRACKET)) {
        // A record value has `name =` where a record type has `type name`.
        const uint32_t first = parser_peek(parser, 1).kind == TOKEN_BAR ? 2 : 1;
        return !parser_at_list(parser) && parser_peek(parser, first).kind == TOKEN_NAME &&
               parser_peek(parser, first + 1).kind != TOKEN_EQUAL;
    }
    if (!parser_at(parser, TOKEN_NAME) || is_operator_word(parser->token.keyword))
        return false;
    const Keyword word = parser->token.keyword;
    const Token next = parser_peek(parser, 1);
    return word == KW_TYPEDEF || (next.kind == TOKEN_NAME && !is_operator_word(next.keyword)) ||
           (next.kind == TOKEN_OPEN_PAREN && kind_with_arguments(word)) ||
           (next.kind == TOKEN_LESS && word == KW_MAP);
}
