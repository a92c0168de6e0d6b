#include "query/query.h"

#include "sema/sema.h"

// values = VALUES row { "," row }        row = "(" expression { "," expression } ")"
Exprs parse_values(Parser *parser, uint32_t *width)
{
    Exprs cells = {0};
    parser_expect_word(parser, KW_VALUES);
    do {
        const Pos pos = parser->token.pos;
        const uint32_t before = cells.count;
        parser_expect(parser, TOKEN_OPEN_PAREN);
        do
            ARRAY_PUSH(parser->arena, cells, parse_expression(parser));
        while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_CLOSE_PAREN);
        *width = *width ? *width : cells.count;
        if (cells.count - before != *width)
            parser_fail(parser, pos, "expected a row of %u value%s, found %u", *width, *width == 1 ? "" : "s",
                        cells.count - before);
    } while (parser_accept(parser, TOKEN_COMMA));
    return cells;
}

// inline = ( "(" values ")" | values ) [ alias [ "(" name { "," name } ")" ] ]
static Source parse_inline_source(Parser *parser, Query *query)
{
    Source source = {.name = name_of(parser->context, "VALUES"), .pos = parser->token.pos};
    uint32_t width = 0;
    const bool is_enclosed = parser_accept(parser, TOKEN_OPEN_PAREN);
    query->cells = parse_values(parser, &width);
    if (is_enclosed)
        parser_expect(parser, TOKEN_CLOSE_PAREN);
    source.alias = parse_alias(parser);
    const NameRefs names = parser_at(parser, TOKEN_OPEN_PAREN) ? parse_column_names(parser) : (NameRefs){0};
    if (names.count && names.count != width)
        parser_fail(parser, names.items[0].pos, "expected a name for each column; there %s %u",
                    width == 1 ? "is" : "are", width);
    Columns columns = {0};
    for (uint32_t i = 0; i < width; i++)
        ARRAY_PUSH(
            parser->arena, columns,
            i < names.count
                ? (Column){.name = names.items[i].name, .pos = names.items[i].pos}
                : (Column){.name = name_of(parser->context, arena_format(parser->arena, "column%u", i + 1))});
    source.element =
        definition_new(parser->arena, sizeof(Element), DEFINITION_ELEMENT, source.name, source.pos);
    source.element->declared = schema_new(parser->arena, columns);
    return source;
}

static Source parse_from(Parser *parser, Query *query)
{
    if (parser_at(parser, TOKEN_OPEN_PAREN) || parser_at_word(parser, KW_VALUES))
        return parse_inline_source(parser, query);
    const NameRef name = parser_expect_name(parser, "a table, a window or VALUES");
    return (Source){.name = name.name, .pos = name.pos, .alias = parse_alias(parser)};
}

// query = SELECT select_list [ FROM ( name [ alias ] | inline ) ] [ WHERE condition ] [ GROUP BY expressions
// ]
//         [ HAVING condition ] [ ORDER BY orderings ] [ EXPECT expression ]
Query *parse_query(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Query *query = NEW(parser->arena, Query);
    Select *select = &query->select;
    select->pos = parser->token.pos;
    parser_expect_word(parser, KW_SELECT);
    if (parser_at_word(parser, KW_DISTINCT))
        parser_fail(parser, parser->token.pos, "a query has no DISTINCT; use GROUP BY");
    select->items = parse_select_list(reader);
    if (parser_accept_word(parser, KW_FROM))
        ARRAY_PUSH(parser->arena, select->sources, parse_from(parser, query));
    if (parser_accept_word(parser, KW_WHERE))
        select->where = parse_expression(parser);
    if (parser_at_word(parser, KW_GROUP) || parser_at_word(parser, KW_HAVING))
        select->grouping = parse_grouping(parser);
    if (select->grouping && (select->grouping->filter || select->grouping->order.count))
        parser_fail(parser, select->grouping->pos,
                    "GROUP FILTER and GROUP ORDER BY belong only in a project");
    if (parser_accept_word(parser, KW_ORDER)) {
        parser_expect_word(parser, KW_BY);
        do
            ARRAY_PUSH(parser->arena, query->order, parse_ordering(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    if (parser_accept_word(parser, KW_EXPECT))
        query->expected = parse_expression(parser);
    if (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_SEMICOLON))
        parser_expected(parser, "the end of the query");
    return query;
}

Queries queries_read(Context *context, const SourceFile *file, const Project *project)
{
    CclReader reader = {0};
    Parser *parser = &reader.parser;
    snippet_parser_init(parser, context, file, project->money);
    Queries queries = {0};
    do
        ARRAY_PUSH(parser->arena, queries, parse_query(&reader));
    while (parser_accept(parser, TOKEN_SEMICOLON) && !parser_at(parser, TOKEN_END));
    bool are_sound = !parser->is_stuck;
    for (uint32_t i = 0; !parser->is_stuck && i < queries.count; i++)
        are_sound &= sema_resolve_query(context, project, queries.items[i]);
    return are_sound ? queries : (Queries){0};
}

static bool has_stamp(const Expr *expr)
{
    return expr_find(expr, expr_reads_stamp, NULL);
}

bool query_reads_stamps(const Query *query)
{
    const Grouping *grouping = query->select.grouping;
    bool reads = has_stamp(query->select.where) || (grouping && has_stamp(grouping->having));
    FOR_EACH (item, query->select.items)
        reads |= has_stamp(item->expr);
    FOR_EACH (ordering, query->order)
        reads |= has_stamp(ordering->expr);
    for (uint32_t i = 0; grouping && i < grouping->by.count; i++)
        reads |= has_stamp(grouping->by.items[i]);
    return reads;
}
