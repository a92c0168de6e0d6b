// Queries.
#include "ccl/reader.h"

#include "base/limits.h"

// alias = [ AS ] name
const Name *parse_alias(Parser *parser)
{
    if (parser_accept_word(parser, KW_AS))
        return parse_new_name(parser, "a name").name;
    const bool has_alias = parser_at(parser, TOKEN_NAME) &&
                           !(parser->lexer.is_sql && parser_at_word(parser, KW_EXPECT)) &&
                           keyword_reservation(parser->token.keyword) != WORD_RESERVED;
    return has_alias ? parser_expect_name(parser, "a name").name : NULL;
}

// select_list = item { "," item }        item = "*" | name "." "*" | expression [ alias ]
Items parse_select_list(CclReader *reader)
{
    Parser *parser = &reader->parser;
    const Comment *outer = parser_take_comments(parser);
    reader->items.count = 0;
    for (bool has_more = true; has_more;) {
        Item item = {.pos = parser->token.pos};
        parser->item_start = item.pos;
        item.expr = parser_accept(parser, TOKEN_STAR) ? expr_new(parser->arena, EXPR_STAR, item.pos, 0, NULL)
                                                      : parse_expression(parser);
        item.name = item.expr->kind == EXPR_STAR ? NULL : parse_alias(parser);
        has_more = parser_accept(parser, TOKEN_COMMA);
        item.comments = parser_take_line_comments(parser);
        ARRAY_PUSH(parser->arena, reader->items, item);
    }
    parser->comments = outer;
    Items items = reader->items;
    ARRAY_UNSHARE(parser->arena, items);
    return items;
}

// source = name [ "(" ( DYNAMIC | STATIC ) ")" ] [ alias ] [ keep ]        the alias may also follow KEEP
Source parse_source(Parser *parser)
{
    const NameRef name = parser_expect_name(parser, "a stream or a window");
    Source source = {.name = name.name, .pos = name.pos};
    const bool is_enclosed = parser_accept(parser, TOKEN_OPEN_PAREN);
    source.is_dynamic = parser_accept_word(parser, KW_DYNAMIC);
    if (!source.is_dynamic && !parser_accept_word(parser, KW_STATIC) && is_enclosed)
        parser_expected(parser, "DYNAMIC or STATIC");
    if (is_enclosed)
        parser_expect(parser, TOKEN_CLOSE_PAREN);
    source.alias = parse_alias(parser);
    source.keep = parse_keep(parser);
    if (source.keep && !source.alias)
        source.alias = parse_alias(parser);
    return source;
}

// A chain a = b = c stands for a = b AND b = c.
static void add_equalities(Parser *parser, Expr *test, Equalities *equalities, bool may_chain)
{
    if (test->op != OP_EQUAL) {
        if (!parser->is_stuck)
            report(parser->context, DIAG_ON_CONDITION, test->pos,
                   "ON takes only tests with '=', joined by AND");
        // A faulty test in its place keeps the join from being judged by the rest of its condition.
        Expr *unread = expr_new(parser->arena, EXPR_UNREAD, test->pos, 0, NULL);
        unread->text = "";
        ARRAY_PUSH(parser->arena, *equalities, (Equality){unread, unread});
        return;
    }
    Expr *left = test->operands[0];
    if (may_chain && left->op == OP_EQUAL && !left->is_parenthesized) {
        add_equalities(parser, left, equalities, true);
        left = expr_clone(parser->arena, left->operands[1]); // sema resolves each node in place
    }
    ARRAY_PUSH(parser->arena, *equalities, (Equality){left, test->operands[1]});
}

static Equalities parse_on(Parser *parser, bool may_chain)
{
    Equalities equalities = {0};
    if (!parser_accept_word(parser, KW_ON))
        return equalities;
    const Exprs tests = expr_conjuncts(parser->arena, parse_expression(parser));
    FOR_EACH (test, tests)
        add_equalities(parser, *test, &equalities, may_chain);
    return equalities;
}

static bool at_join(const Parser *parser)
{
    const Keyword word = parser->token.keyword;
    return word == KW_JOIN || word == KW_INNER || word == KW_LEFT || word == KW_RIGHT || word == KW_FULL;
}

static JoinKind parse_join_kind(Parser *parser)
{
    const Keyword word = parser->token.keyword;
    const JoinKind kind = word == KW_LEFT    ? JOIN_LEFT
                          : word == KW_RIGHT ? JOIN_RIGHT
                          : word == KW_FULL  ? JOIN_FULL
                                             : JOIN_INNER;
    if (word != KW_JOIN)
        parser_advance(parser);
    if (kind != JOIN_INNER)
        parser_accept_word(parser, KW_OUTER);
    parser_expect_word(parser, KW_JOIN);
    return kind;
}

static void parse_joined(Parser *parser, Select *select, bool is_right_side);

// side = source | "(" joined ")"
static void parse_side(Parser *parser, Select *select)
{
    if (!parser_accept(parser, TOKEN_OPEN_PAREN)) {
        ARRAY_PUSH(parser->arena, select->sources, parse_source(parser));
        if (select->sources.count == LIMIT_JOIN_SOURCES + 1)
            report(parser->context, DIAG_LIMIT, ARRAY_LAST(select->sources).pos,
                   "a query has more than %d sources", LIMIT_JOIN_SOURCES);
        return;
    }
    parse_joined(parser, select, false);
    parser_expect(parser, TOKEN_CLOSE_PAREN);
}

// joined = side { kind JOIN joined [ ON condition ] }
// A right side takes one join at most: what follows that one's ON belongs to the join outside.
static void parse_joined(Parser *parser, Select *select, bool is_right_side)
{
    const uint32_t first = select->sources.count;
    parser_descend(parser);
    if (!parser->is_stuck)
        parse_side(parser, select);
    while (at_join(parser)) {
        Join join = {.pos = parser->token.pos, .first = first, .middle = select->sources.count};
        join.kind = parse_join_kind(parser);
        parse_joined(parser, select, true);
        join.end = select->sources.count;
        if (join.kind != JOIN_INNER && !parser_at_word(parser, KW_ON))
            parser_expect_word(parser, KW_ON);
        join.on = parse_on(parser, false);
        ARRAY_PUSH(parser->arena, select->joins, join);
        if (is_right_side && (parser_at_word(parser, KW_ON) || !join.on.count))
            break;
    }
    parser->depth--;
}

// matching = MATCHING "[" interval ":" pattern "]" [ ON condition ]
static Matching *parse_matching(Parser *parser)
{
    Matching matching = {.pos = parser->token.pos};
    parser_expect_word(parser, KW_MATCHING);
    parser_expect(parser, TOKEN_OPEN_BRACKET);
    matching.within = parse_expression_at(parser, LEVEL_SUM);
    parser_expect(parser, TOKEN_COLON);
    matching.pattern = parse_pattern(parser);
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
    matching.on = parse_on(parser, true);
    return CLONE(parser->arena, Matching, &matching);
}

// from = joined { "," joined } [ matching ]
static void parse_from(Parser *parser, Select *select)
{
    parse_joined(parser, select, false);
    uint32_t commas = 0;
    for (Pos pos = parser->token.pos; parser_accept(parser, TOKEN_COMMA); pos = parser->token.pos, commas++) {
        const uint32_t middle = select->sources.count;
        parse_joined(parser, select, false);
        ARRAY_PUSH(parser->arena, select->joins,
                   (Join){.pos = pos, .middle = middle, .end = select->sources.count, .is_comma = true});
    }
    if (!parser_at_word(parser, KW_MATCHING))
        return;
    select->matching = parse_matching(parser);
    // The commas list a pattern's events, and join nothing.
    if (select->joins.count == commas)
        select->joins.count = 0;
}

// ordering = expression [ ASC | DESC ]
Ordering parse_ordering(Parser *parser)
{
    Expr *expr = parse_expression(parser);
    const bool is_descending =
        parser_accept_word(parser, KW_DESC) || parser_accept_word(parser, KW_DESCENDING);
    if (!is_descending && !parser_accept_word(parser, KW_ASC))
        parser_accept_word(parser, KW_ASCENDING);
    return (Ordering){expr, is_descending};
}

static bool accept_group(Parser *parser, Keyword second)
{
    if (!parser_at_word(parser, KW_GROUP) || parser_peek(parser, 1).keyword != second)
        return false;
    parser_advance(parser);
    parser_advance(parser);
    return true;
}

// grouping = [ GROUP FILTER condition ] [ GROUP BY expressions ] [ GROUP ORDER BY orderings ] [ HAVING
// condition ]
Grouping *parse_grouping(Parser *parser)
{
    Grouping grouping = {.pos = parser->token.pos};
    if (accept_group(parser, KW_FILTER))
        grouping.filter = parse_expression(parser);
    if (accept_group(parser, KW_BY)) {
        do
            ARRAY_PUSH(parser->arena, grouping.by, parse_expression(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    if (accept_group(parser, KW_ORDER)) {
        parser_expect_word(parser, KW_BY);
        do
            ARRAY_PUSH(parser->arena, grouping.order, parse_ordering(parser));
        while (parser_accept(parser, TOKEN_COMMA));
    }
    if (parser_accept_word(parser, KW_HAVING))
        grouping.having = parse_expression(parser);
    if (parser_at_word(parser, KW_GROUP))
        parser_fail(parser, parser->token.pos,
                    "expected these clauses in this order: GROUP FILTER, GROUP BY, GROUP ORDER BY, HAVING");
    return CLONE(parser->arena, Grouping, &grouping);
}

// select = SELECT select_list FROM from [ WHERE condition ] [ grouping ]
Select parse_select(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Select select = {.pos = parser->token.pos};
    parser_expect_word(parser, KW_SELECT);
    select.items = parse_select_list(reader);
    parser_expect_word(parser, KW_FROM);
    parse_from(parser, &select);
    if (parser_accept_word(parser, KW_WHERE))
        select.where = parse_expression(parser);
    if (parser_at_word(parser, KW_GROUP) || parser_at_word(parser, KW_HAVING))
        select.grouping = parse_grouping(parser);
    return select;
}
