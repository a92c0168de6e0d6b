// The elements that hold SPLASH: declarations, a Flex's methods and timer, and patterns.
#include "aleri/reader.h"

#include "base/limits.h"

// A stream that only typeof() names is no input, but its columns are needed first all the same.
static void note_typeof_operands(Reader *reader, const Parser *parser, const Element *element)
{
    const Sources none = {0},
                  *inputs = element && element_sources(element, 0) ? element_sources(element, 0) : &none;
    FOR_EACH (name, parser->typeof_operands)
        if (!sources_find(inputs, *name))
            ARRAY_PUSH(reader->arena, reader->project->needed_early, *name);
}

static Stmt *read_code(Reader *reader, XmlNode *node, const Element *element, Stmt *(*parse)(Parser *))
{
    Parser parser;
    Anchor anchor;
    node_parser(reader, node, &parser, &anchor);
    Stmt *block = parse(&parser);
    note_typeof_operands(reader, &parser, element);
    return block;
}

Definition *read_global(Reader *reader, XmlNode *node)
{
    Declare *declare = node_define(reader, node, sizeof *declare, DEFINITION_DECLARE, NULL);
    declare->block = read_code(reader, node, NULL, parse_declarations);
    return &declare->base;
}

void read_locals(Reader *reader, XmlNode *node, Element *element)
{
    FOR_CHILDREN (child, node, "Local") {
        const Comment *comments = node_comments(reader, child);
        Stmt *block = read_code(reader, child, element, parse_declarations);
        Stmts *statements = &block->block.statements;
        const Comment **first = statements->count ? &statements->items[0]->comments : &block->block.closing;
        *first = comments_join(reader->arena, comments, *first);
        if (!element->locals) {
            element->locals = *first || statements->count ? block : NULL;
            continue;
        }
        FOR_EACH (stmt, *statements)
            ARRAY_PUSH(reader->arena, element->locals->block.statements, *stmt);
        element->locals->block.closing =
            comments_join(reader->arena, element->locals->block.closing, block->block.closing);
    }
}

static Handler read_handler(Reader *reader, XmlNode *node, const Element *element, HandlerKind kind)
{
    node_ignore(node, (const char *const[]){"name", NULL});
    return (Handler){.kind = kind,
                     .pos = node->pos,
                     .comments = node_comments(reader, node),
                     .body = read_code(reader, node, element, parse_whole_block)};
}

void read_methods(Reader *reader, XmlNode *node, Element *element)
{
    Flex *flex = element->flex;
    FOR_CHILDREN (child, node, "Method") {
        Handler handler = read_handler(reader, child, element, HANDLER_INPUT);
        handler.input = node_reference(reader, child, "stream", flex->inputs.count != 1);
        if (!handler.input.name && flex->inputs.count == 1)
            handler.input.name = flex->inputs.items[0].name;
        element->base.is_broken |= !handler.input.name;
        ARRAY_PUSH(reader->arena, flex->handlers, handler);
    }
    XmlNode *timer = node_only_child(reader, node, "Timer");
    if (!timer)
        return;
    Handler handler = read_handler(reader, timer, element, HANDLER_TIMER);
    const int64_t seconds =
        node_require(reader, timer, "interval") ? node_number(reader, timer, "interval", 1, INT32_MAX, 0) : 0;
    handler.period = expr_seconds(reader->arena, timer->pos, seconds);
    element->base.is_broken |= !seconds;
    ARRAY_PUSH(reader->arena, flex->handlers, handler);
}

// event = stream [ "[" { field "=" value ";" } "]" ] [ [ AS ] name ]
static void parse_event(Parser *parser, PatternRule *rule)
{
    const NameRef stream = parser_expect_name(parser, "an input's name");
    if (parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        const Expr *tests = parse_fields(parser, TOKEN_SEMICOLON);
        for (uint32_t i = 0; i < tests->count; i++) {
            const Column *field = &tests->fields->columns.items[i];
            ARRAY_PUSH(parser->arena, rule->tests,
                       (EventTest){rule->select.sources.count,
                                   {field->name, field->pos, NOT_FOUND},
                                   tests->operands[i]});
        }
        parser_expect(parser, TOKEN_CLOSE_BRACKET);
    }
    const bool has_alias = parser_accept_word(parser, KW_AS) ||
                           (parser_at(parser, TOKEN_NAME) && !parser_at_word(parser, KW_ON));
    const Name *alias = has_alias ? parser_expect_name(parser, "a name for the event").name : NULL;
    ARRAY_PUSH(parser->arena, rule->select.sources,
               (Source){.name = stream.name, .alias = alias, .pos = stream.pos});
}

// rule = WITHIN interval FROM event { "," event } ON pattern statement
static void parse_rule(Parser *parser, Handler *handler)
{
    PatternRule *rule = handler->rule = NEW(parser->arena, PatternRule);
    Matching *matching = rule->select.matching = NEW(parser->arena, Matching);
    rule->select.pos = matching->pos = parser->token.pos;
    parser_expect_word(parser, KW_WITHIN);
    matching->within = parse_interval(parser);
    parser_expect_word(parser, KW_FROM);
    do
        parse_event(parser, rule);
    while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_word(parser, KW_ON);
    matching->pattern = parse_pattern(parser);
    handler->comments = comments_join(parser->arena, handler->comments, parser_take_comments(parser));
    if (parser_at(parser, TOKEN_END))
        parser_expected(parser, "the pattern's action");
    handler->body = parse_whole_block(parser);
}

void read_patterns(Reader *reader, XmlNode *node, Element *element)
{
    FOR_CHILDREN (child, node, "Pattern") {
        Parser parser;
        Anchor anchor;
        Handler handler = {
            .kind = HANDLER_PATTERN, .pos = child->pos, .comments = node_comments(reader, child)};
        node_ignore(child, (const char *const[]){"name", NULL});
        node_parser(reader, child, &parser, &anchor);
        parse_rule(&parser, &handler);
        note_typeof_operands(reader, &parser, element);
        element->base.is_broken |= parser.is_stuck;
        if (handler.rule->select.sources.count > LIMIT_JOIN_SOURCES)
            report(reader->context, DIAG_LIMIT, child->pos, "a pattern has more than %d events",
                   LIMIT_JOIN_SOURCES);
        ARRAY_PUSH(reader->arena, element->flex->handlers, handler);
    }
}
