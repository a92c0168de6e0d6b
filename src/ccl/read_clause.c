// The clauses and lists that several statements have.
#include "ccl/reader.h"

NameRef parse_new_name(Parser *parser, const char *what)
{
    const Keyword word = parser->token.keyword;
    const NameRef name = parser_expect_name(parser, what);
    if (keyword_reservation(word) == WORD_RESERVED && !parser->lexer.is_sql) {
        Diagnostic *diagnostic = report(parser->context, DIAG_RESERVED_WORD, name.pos,
                                        "'%s' is a keyword, and can't be a name", name.name->text);
        diagnostic_advise(parser->context, diagnostic, "Write \"%s\", in double quotes, wherever it is used.",
                          name.name->text);
    }
    return name;
}

// names = name { "," name }
NameRefs parse_names(Parser *parser, const char *what)
{
    NameRefs names = {0};
    do
        ARRAY_PUSH(parser->arena, names, parser_expect_name(parser, what));
    while (parser_accept(parser, TOKEN_COMMA));
    return names;
}

NameRefs parse_column_names(Parser *parser)
{
    parser_expect(parser, TOKEN_OPEN_PAREN);
    const NameRefs names = parse_names(parser, "a column's name");
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    return names;
}

// columns = "(" name type { "," name type } ")"
const Schema *parse_columns(CclReader *reader)
{
    Parser *parser = &reader->parser;
    parser_expect(parser, TOKEN_OPEN_PAREN);
    const Comment *outer = parser_take_comments(parser);
    reader->columns.count = 0;
    for (bool has_more = true; has_more;) {
        const NameRef name = parse_new_name(parser, "a column's name");
        const Type *type = parse_type(parser);
        has_more = parser_accept(parser, TOKEN_COMMA);
        ARRAY_PUSH(parser->arena, reader->columns,
                   (Column){name.name, type, parser_take_line_comments(parser), name.pos});
    }
    parser->comments = outer;
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    Columns columns = reader->columns;
    ARRAY_UNSHARE(parser->arena, columns);
    return schema_new(parser->arena, columns);
}

// properties = PROPERTIES name "=" value { "," name "=" value }
Properties parse_properties(Parser *parser)
{
    Properties properties = {0};
    if (!parser_accept_word(parser, KW_PROPERTIES))
        return properties;
    do {
        const NameRef name = parser_expect_name(parser, "a property's name");
        const uint32_t findings = parser->context->diagnostics.count;
        parser_expect(parser, TOKEN_EQUAL);
        ARRAY_PUSH(parser->arena, properties,
                   (Property){name.name, parse_expression_at(parser, LEVEL_SUM), name.pos});
        if (!parser_at(parser, TOKEN_COMMA) && !parser_at(parser, TOKEN_SEMICOLON))
            parser_expected(parser, "',' or ';'");
        property_hide_value(parser->context, &ARRAY_LAST(properties), findings);
    } while (parser_accept(parser, TOKEN_COMMA));
    return properties;
}

static bool accept_rows(Parser *parser)
{
    return parser_accept_word(parser, KW_ROWS) || parser_accept_word(parser, KW_ROW);
}

// keep = KEEP ( ALL [ ROWS ] | [ EVERY ] ( count ROWS [ SLACK count ] | interval ) [ PER columns ] )
Keep *parse_keep(Parser *parser)
{
    Keep keep = {.pos = parser->token.pos};
    if (!parser_accept_word(parser, KW_KEEP))
        return NULL;
    if (parser_accept_word(parser, KW_ALL)) {
        accept_rows(parser);
        return CLONE(parser->arena, Keep, &keep);
    }
    keep.is_every = parser_accept_word(parser, KW_EVERY);
    keep.amount = parse_expression_at(parser, LEVEL_SUM);
    keep.kind = accept_rows(parser) ? KEEP_ROWS : KEEP_TIME;
    if (parser_accept_word(parser, KW_SLACK))
        keep.slack = parse_expression_at(parser, LEVEL_SUM);
    if (parser_accept_word(parser, KW_PER))
        keep.per = parse_column_names(parser);
    return CLONE(parser->arena, Keep, &keep);
}

// rule = [ BY name ] ( HASH columns | ROUNDROBIN | block )
static PartitionRule parse_partition_rule(Parser *parser)
{
    PartitionRule rule = {0};
    if (parser_accept_word(parser, KW_BY))
        rule.input = parser_expect_name(parser, "an input's name");
    if (parser_accept_word(parser, KW_HASH))
        rule.hashed = parse_column_names(parser);
    else if (parser_at(parser, TOKEN_OPEN_BRACE))
        rule.code = parse_block(parser);
    else if (!parser_accept_word(parser, KW_ROUNDROBIN))
        parser_expected(parser, "HASH, ROUNDROBIN or a block");
    return rule;
}

// partition = PARTITION rule { "," rule } PARTITIONS count
Partition *parse_partition(Parser *parser)
{
    Partition partition = {.pos = parser->token.pos};
    if (!parser_accept_word(parser, KW_PARTITION))
        return NULL;
    do
        ARRAY_PUSH(parser->arena, partition.rules, parse_partition_rule(parser));
    while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_word(parser, KW_PARTITIONS);
    partition.count = parse_expression_at(parser, LEVEL_SUM);
    return CLONE(parser->arena, Partition, &partition);
}

Stmt *parse_declare_block(Parser *parser)
{
    parser_expect_word(parser, KW_DECLARE);
    const Comment *outer = parser_take_comments(parser);
    Stmt *block = parse_declarations(parser);
    parser->comments = outer;
    parser_expect_word(parser, KW_END);
    return block;
}
