// Streams, delta streams, windows, references, Flex operators and splitters.
//
// Any clause is parsed on any kind of element, so that the rule which refuses it there can say why.
#include "ccl/reader.h"

int parse_visibility(Parser *parser)
{
    return parser_accept_word(parser, KW_INPUT)    ? VISIBILITY_INPUT
           : parser_accept_word(parser, KW_OUTPUT) ? VISIBILITY_OUTPUT
           : parser_accept_word(parser, KW_LOCAL)  ? VISIBILITY_LOCAL
                                                   : -1;
}

static CclClauses *clauses_of(Parser *parser, Element *element)
{
    if (!element->clauses)
        element->clauses = NEW(parser->arena, CclClauses);
    return element->clauses;
}

// aging = AGES EVERY interval SET name [ count TIMES ] [ FROM name ]
static Aging *parse_aging(Parser *parser)
{
    Aging aging = {.pos = parser->token.pos};
    parser_expect_word(parser, KW_AGES);
    parser_expect_word(parser, KW_EVERY);
    aging.period = parse_expression_at(parser, LEVEL_SUM);
    parser_expect_word(parser, KW_SET);
    aging.counter = parser_expect_name(parser, "a column's name");
    const bool has_count =
        parser_at(parser, TOKEN_NUMBER) || parser_at(parser, TOKEN_OPEN_PAREN) ||
        (parser_at(parser, TOKEN_NAME) && keyword_reservation(parser->token.keyword) != WORD_RESERVED);
    if (has_count) {
        aging.times = parse_expression_at(parser, LEVEL_SUM);
        parser_expect_word(parser, KW_TIMES);
    }
    if (parser_accept_word(parser, KW_FROM))
        aging.start = parser_expect_name(parser, "a column's name");
    return CLONE(parser->arena, Aging, &aging);
}

// key = PRIMARY KEY ( DEDUCED | columns )
static void parse_key(Parser *parser, Element *element)
{
    element->key_pos = parser->token.pos;
    parser_advance(parser);
    parser_expect_word(parser, KW_KEY);
    element->is_key_deduced = parser_accept_word(parser, KW_DEDUCED);
    if (!element->is_key_deduced && !parser_at(parser, TOKEN_OPEN_PAREN))
        parser_expected(parser, "DEDUCED, or columns in parentheses");
    if (!element->is_key_deduced)
        element->key_names = parse_column_names(parser);
}

static void parse_autogenerate(Parser *parser, Element *element)
{
    Autogenerate autogenerate = {.columns = parse_column_names(parser)};
    if (parser_accept_word(parser, KW_FROM))
        autogenerate.from = parse_expression_at(parser, LEVEL_SUM);
    element->autogenerate = CLONE(parser->arena, Autogenerate, &autogenerate);
}

// clauses = [ SCHEMA ( name | columns ) ] [ key ] [ STORE name ] [ keep and aging, in either order ]
//           [ WHERE condition ] [ AUTOGENERATE ... ] [ declare ] [ GUARANTEE DELIVERY ] [ partition ]
static void parse_clauses(CclReader *reader, Element *element)
{
    Parser *parser = &reader->parser;
    if (parser_accept_word(parser, KW_SCHEMA)) {
        if (parser_at(parser, TOKEN_NAME))
            clauses_of(parser, element)->schema_name = parser_expect_name(parser, "a schema's name");
        else
            element->declared = parse_columns(reader);
    }
    if (parser_at_word(parser, KW_PRIMARY))
        parse_key(parser, element);
    if (parser_accept_word(parser, KW_STORE))
        element->store_name = parser_expect_name(parser, "a store's name");
    element->keep = parse_keep(parser);
    if (parser_at_word(parser, KW_AGES))
        element->aging = parse_aging(parser);
    if (!element->keep)
        element->keep = parse_keep(parser);
    if (element->visibility == VISIBILITY_INPUT && parser_accept_word(parser, KW_WHERE))
        element->filter = parse_expression(parser);
    if (parser_accept_word(parser, KW_AUTOGENERATE))
        parse_autogenerate(parser, element);
    if (parser_at_word(parser, KW_DECLARE) && !element->flex && element->visibility != VISIBILITY_INPUT) {
        element->locals = parse_declare_block(parser);
        parser_accept(parser, TOKEN_SEMICOLON);
    }
    if (parser_accept_word(parser, KW_GUARANTEE)) {
        parser_expect_word(parser, KW_DELIVERY);
        clauses_of(parser, element)->guarantees_delivery = true;
    }
    if (parser_at_word(parser, KW_PARTITION))
        clauses_of(parser, element)->partition = parse_partition(parser);
    const Keyword next = parser->token.keyword;
    if (next == KW_SCHEMA || next == KW_PRIMARY || next == KW_STORE || next == KW_KEEP || next == KW_AGES ||
        next == KW_AUTOGENERATE)
        parser_fail(
            parser, parser->token.pos,
            "this clause is out of place: the order is SCHEMA, PRIMARY KEY, STORE, KEEP, AGES, AUTOGENERATE");
}

static Shape parse_shape(Parser *parser)
{
    if (parser_accept_word(parser, KW_WINDOW))
        return SHAPE_WINDOW;
    const bool is_delta = parser_accept_word(parser, KW_DELTA);
    if (!parser_accept_word(parser, KW_STREAM))
        parser_expected(parser, is_delta ? "STREAM" : "what to create, such as WINDOW, STREAM or FLEX");
    return is_delta ? SHAPE_DELTA : SHAPE_STREAM;
}

static Element *define_element(CclReader *reader, Shape shape, int visibility)
{
    const NameRef name = parse_new_name(&reader->parser, "a name");
    Element *element =
        reader_define(reader, sizeof *element, DEFINITION_ELEMENT, *name.name->text ? name.name : NULL);
    element->shape = shape;
    if (visibility >= 0)
        element->visibility = (Visibility)visibility;
    return element;
}

// body = AS ( select { UNION select } | EXECUTE MODEL name FROM name )
static void parse_body(CclReader *reader, Element *element)
{
    Parser *parser = &reader->parser;
    parser_expect_word(parser, KW_AS);
    if (parser_accept_word(parser, KW_EXECUTE)) {
        CclClauses *clauses = clauses_of(parser, element);
        element->role = ROLE_PREDICTION;
        parser_expect_word(parser, KW_MODEL);
        clauses->predictor = parser_expect_name(parser, "a model's name");
        parser_expect_word(parser, KW_FROM);
        ARRAY_PUSH(parser->arena, clauses->watched, parse_source(parser));
        return;
    }
    do
        ARRAY_PUSH(parser->arena, element->selects, parse_select(reader));
    while (parser_accept_word(parser, KW_UNION));
}

// error_stream = CREATE [ visibility ] ERROR STREAM name ON names
static void parse_error_stream(CclReader *reader, int visibility)
{
    Parser *parser = &reader->parser;
    parser_expect_word(parser, KW_STREAM);
    Element *element = define_element(reader, SHAPE_STREAM, visibility);
    element->role = ROLE_ERRORS;
    parser_expect_word(parser, KW_ON);
    CclClauses *clauses = clauses_of(parser, element);
    const NameRefs names = parse_names(parser, "a stream or a window");
    FOR_EACH (name, names)
        ARRAY_PUSH(parser->arena, clauses->watched, (Source){.name = name->name, .pos = name->pos});
}

// element = CREATE [ visibility ] shape name clauses [ body ] | CREATE REFERENCE name clauses properties
void parse_element(CclReader *reader, int visibility)
{
    Parser *parser = &reader->parser;
    if (visibility != VISIBILITY_INPUT && parser_accept_word(parser, KW_ERROR)) {
        parse_error_stream(reader, visibility);
        return;
    }
    const bool is_reference = visibility < 0 && parser_accept_word(parser, KW_REFERENCE);
    Element *element = define_element(reader, is_reference ? SHAPE_WINDOW : parse_shape(parser), visibility);
    parse_clauses(reader, element);
    if (is_reference) {
        element->role = ROLE_REFERENCE;
        clauses_of(parser, element)->properties = parse_properties(parser);
    } else if (visibility != VISIBILITY_INPUT) {
        parse_body(reader, element);
    }
}

// handler = ( ON name | EVERY interval | ON ( START | END ) TRANSACTION ) block ";"
static Handler parse_handler(Parser *parser)
{
    Handler handler = {.pos = parser->token.pos};
    if (parser_accept_word(parser, KW_EVERY)) {
        handler.kind = HANDLER_TIMER;
        handler.period = parse_expression_at(parser, LEVEL_SUM);
    } else if (!parser_accept_word(parser, KW_ON)) {
        parser_expected(parser, "ON, EVERY or END");
    } else if (parser_peek(parser, 1).keyword == KW_TRANSACTION) {
        handler.kind =
            parser_accept_word(parser, KW_START) ? HANDLER_START_TRANSACTION : HANDLER_END_TRANSACTION;
        if (handler.kind == HANDLER_END_TRANSACTION)
            parser_expect_word(parser, KW_END);
        parser_expect_word(parser, KW_TRANSACTION);
    } else {
        handler.input = parser_expect_name(parser, "an input's name");
    }
    handler.comments = parser_take_comments(parser);
    handler.body = parse_block(parser);
    parser_expect(parser, TOKEN_SEMICOLON);
    handler.comments = comments_join(parser->arena, handler.comments, parser_take_line_comments(parser));
    return handler;
}

// flex = CREATE FLEX name IN sources OUT [ visibility ] shape name clauses BEGIN [ declare ";" ] { handler }
// END
void parse_flex(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Flex *flex =
        CLONE(parser->arena, Flex, &(Flex){.name = parse_new_name(parser, "the operator's name").name});
    parser_expect_word(parser, KW_IN);
    do {
        const NameRef input = parser_expect_name(parser, "a stream or a window");
        ARRAY_PUSH(parser->arena, flex->inputs,
                   (Source){.name = input.name, .pos = input.pos, .keep = parse_keep(parser)});
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_word(parser, KW_OUT);
    const int visibility = parser_at_word(parser, KW_INPUT) ? -1 : parse_visibility(parser);
    Element *element = define_element(reader, parse_shape(parser), visibility);
    element->flex = flex;
    parse_clauses(reader, element);
    parser_expect_word(parser, KW_BEGIN);
    if (parser_at_word(parser, KW_DECLARE)) {
        element->locals = parse_declare_block(parser);
        parser_expect(parser, TOKEN_SEMICOLON);
    }
    element->base.comments =
        comments_join(parser->arena, element->base.comments, parser_take_comments(parser));
    while (!parser_accept_word(parser, KW_END) && !parser->is_stuck)
        ARRAY_PUSH(parser->arena, flex->handlers, parse_handler(parser));
}

// splitter = CREATE [ visibility ] SPLITTER name AS WHEN condition THEN names { WHEN ... } [ ELSE names ]
// select
void parse_splitter(CclReader *reader, int visibility)
{
    Parser *parser = &reader->parser;
    Splitter *splitter = reader_define(reader, sizeof *splitter, DEFINITION_SPLITTER,
                                       parse_new_name(parser, "the splitter's name").name);
    splitter->visibility = visibility < 0 ? VISIBILITY_LOCAL : (Visibility)visibility;
    parser_expect_word(parser, KW_AS);
    do {
        parser_expect_word(parser, KW_WHEN);
        Expr *condition = parse_expression(parser);
        parser_expect_word(parser, KW_THEN);
        ARRAY_PUSH(parser->arena, splitter->branches, (Branch){condition, parse_names(parser, "a name")});
    } while (parser_at_word(parser, KW_WHEN));
    if (parser_accept_word(parser, KW_ELSE))
        ARRAY_PUSH(parser->arena, splitter->branches, (Branch){NULL, parse_names(parser, "a name")});
    splitter->select.pos = parser->token.pos;
    parser_expect_word(parser, KW_SELECT);
    splitter->select.items = parse_select_list(reader);
    parser_expect_word(parser, KW_FROM);
    ARRAY_PUSH(parser->arena, splitter->select.sources, parse_source(parser));
}
