// CCL's statements, but for elements and modules; and recovery from one that can't be parsed.
#include "ccl/reader.h"

#include <stdlib.h>

void *reader_define(CclReader *reader, size_t size, DefinitionKind kind, const Name *name)
{
    reader->parser.context->subject = name;
    reader->current = definition_new(reader->parser.arena, size, kind, name, 0);
    reader->current->comments = parser_take_comments(&reader->parser);
    return reader->current;
}

// schema = CREATE SCHEMA name ( columns | INHERITS [ FROM ] names [ columns ] )
static void parse_named_schema(CclReader *reader)
{
    Parser *parser = &reader->parser;
    NamedSchema *schema = reader_define(reader, sizeof *schema, DEFINITION_SCHEMA,
                                        parse_new_name(parser, "the schema's name").name);
    if (parser_accept_word(parser, KW_INHERITS)) {
        parser_accept_word(parser, KW_FROM);
        schema->parents = parse_names(parser, "a schema's name");
    }
    if (!schema->parents.count || parser_at(parser, TOKEN_OPEN_PAREN))
        schema->own = parse_columns(reader);
}

// store = CREATE [ DEFAULT ] ( MEMORY | LOG ) STORE name [ properties ]
static void parse_store(CclReader *reader)
{
    Parser *parser = &reader->parser;
    const bool is_default = parser_accept_word(parser, KW_DEFAULT),
               is_log = parser_accept_word(parser, KW_LOG);
    if (!is_log && !parser_accept_word(parser, KW_MEMORY))
        parser_expected(parser, "MEMORY or LOG");
    parser_expect_word(parser, KW_STORE);
    Store *store = reader_define(reader, sizeof *store, DEFINITION_STORE,
                                 parse_new_name(parser, "the store's name").name);
    store->kind = is_log ? STORE_LOG : STORE_MEMORY;
    store->is_default = is_default;
    store->properties = parse_properties(parser);
}

// prototype = type name "(" [ type [ name ] { "," type [ name ] } ] ")" ";"
static Function *parse_prototype(Parser *parser, const Name *library)
{
    Function function = {.library = library, .pos = parser->token.pos, .written = parse_type(parser)};
    function.name = parser_expect_name(parser, "the function's name").name;
    parser_expect(parser, TOKEN_OPEN_PAREN);
    if (!parser_at(parser, TOKEN_CLOSE_PAREN)) {
        do {
            Variable parameter = {.pos = parser->token.pos, .written = parse_type(parser)};
            parameter.name = parser_at(parser, TOKEN_NAME) ? parser_expect_name(parser, "a name").name : NULL;
            ARRAY_PUSH(parser->arena, function.parameters, CLONE(parser->arena, Variable, &parameter));
        } while (parser_accept(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    parser_expect(parser, TOKEN_SEMICOLON);
    return CLONE(parser->arena, Function, &function);
}

// library = CREATE LIBRARY name LANGUAGE ( C | JAVA ) FROM string "(" { prototype } ")"
static void parse_library(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Library *library = reader_define(reader, sizeof *library, DEFINITION_LIBRARY,
                                     parse_new_name(parser, "the library's name").name);
    parser_expect_word(parser, KW_LANGUAGE);
    const char *language = parser_at(parser, TOKEN_NAME) ? parser->token.name->text : "";
    library->is_java = g_ascii_strcasecmp(language, "java") == 0;
    if (!library->is_java && g_ascii_strcasecmp(language, "c") != 0)
        parser_expected(parser, "C or JAVA");
    parser_advance(parser);
    parser_expect_word(parser, KW_FROM);
    library->path = parse_string(parser)->literal.string;
    parser_expect(parser, TOKEN_OPEN_PAREN);
    while (!parser_at(parser, TOKEN_CLOSE_PAREN) && !parser->is_stuck)
        ARRAY_PUSH(parser->arena, library->functions, parse_prototype(parser, library->base.name));
    parser_expect(parser, TOKEN_CLOSE_PAREN);
}

// adapter = ATTACH ( INPUT | OUTPUT ) ADAPTER name TYPE name TO name [ GROUP name ] [ properties ]
static void parse_adapter(CclReader *reader)
{
    Parser *parser = &reader->parser;
    const bool is_output = parser_accept_word(parser, KW_OUTPUT);
    if (!is_output && !parser_accept_word(parser, KW_INPUT))
        parser_expected(parser, "INPUT or OUTPUT");
    parser_expect_word(parser, KW_ADAPTER);
    Adapter *adapter = reader_define(reader, sizeof *adapter, DEFINITION_ADAPTER,
                                     parse_new_name(parser, "the adapter's name").name);
    adapter->is_output = is_output;
    parser_expect_word(parser, KW_TYPE);
    adapter->type = parser_expect_name(parser, "the adapter's type");
    parser_expect_word(parser, KW_TO);
    adapter->target = parser_expect_name(parser, "a stream or a window");
    if (parser_accept_word(parser, KW_GROUP))
        adapter->group = parser_expect_name(parser, "the group's name");
    adapter->properties = parse_properties(parser);
}

// start = ADAPTER START GROUPS name [ NOSTART ] { "," name [ NOSTART ] }
static void parse_start(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Start *start = reader_define(reader, sizeof *start, DEFINITION_START, NULL);
    parser_expect_word(parser, KW_START);
    parser_expect_word(parser, KW_GROUPS);
    do {
        const NameRef name = parser_expect_name(parser, "a group's name");
        ARRAY_PUSH(parser->arena, start->groups,
                   (AdapterGroup){.name = name, .is_manual = parser_accept_word(parser, KW_NOSTART)});
    } while (parser_accept(parser, TOKEN_COMMA));
}

// model = DECLARE MODEL name TYPE name INPUT SCHEMA name OUTPUT SCHEMA name [ properties ]
static void parse_model(CclReader *reader)
{
    Parser *parser = &reader->parser;
    parser_advance(parser);
    parser_advance(parser);
    Predictor *model = reader_define(reader, sizeof *model, DEFINITION_PREDICTOR,
                                     parse_new_name(parser, "the model's name").name);
    parser_expect_word(parser, KW_TYPE);
    model->type = parser_expect_name(parser, "the model's type");
    parser_expect_word(parser, KW_INPUT);
    parser_expect_word(parser, KW_SCHEMA);
    model->input = parser_expect_name(parser, "a schema's name");
    parser_expect_word(parser, KW_OUTPUT);
    parser_expect_word(parser, KW_SCHEMA);
    model->output = parser_expect_name(parser, "a schema's name");
    model->properties = parse_properties(parser);
}

static void parse_declare(CclReader *reader)
{
    Parser *parser = &reader->parser;
    if (parser_peek(parser, 1).keyword == KW_MODEL && parser_peek(parser, 3).keyword == KW_TYPE) {
        parse_model(reader);
        return;
    }
    parser->comments = parser_take_all_comments(parser);
    Declare *declare = reader_define(reader, sizeof *declare, DEFINITION_DECLARE, NULL);
    declare->block = parse_declare_block(parser);
}

static void parse_create(CclReader *reader)
{
    Parser *parser = &reader->parser;
    const int visibility = parse_visibility(parser);
    const Keyword word = visibility < 0 ? parser->token.keyword : KW_NONE;
    if (word == KW_DEFAULT || word == KW_MEMORY || word == KW_LOG)
        parse_store(reader);
    else if (visibility < 0 && parser_accept_word(parser, KW_SCHEMA))
        parse_named_schema(reader);
    else if (visibility < 0 && parser_accept_word(parser, KW_FLEX))
        parse_flex(reader);
    else if (visibility < 0 && parser_accept_word(parser, KW_LIBRARY))
        parse_library(reader);
    else if (visibility < 0 && parser_accept_word(parser, KW_MODULE))
        parse_module(reader);
    else if (visibility != VISIBILITY_INPUT && parser_accept_word(parser, KW_SPLITTER))
        parse_splitter(reader, visibility);
    else
        parse_element(reader, visibility);
}

static void parse_one_statement(CclReader *reader)
{
    Parser *parser = &reader->parser;
    if (parser_accept_word(parser, KW_CREATE))
        parse_create(reader);
    else if (parser_accept_word(parser, KW_ATTACH))
        parse_adapter(reader);
    else if (parser_accept_word(parser, KW_ADAPTER))
        parse_start(reader);
    else if (parser_accept_word(parser, KW_LOAD))
        parse_load(reader);
    else if (parser_accept_word(parser, KW_IMPORT))
        parse_import(reader);
    else if (parser_at_word(parser, KW_DECLARE))
        parse_declare(reader);
    else
        parser_expected(parser, "a statement, such as CREATE, ATTACH or DECLARE");
}

// Passes over a statement: up to its own ";", or to the first word after the fault that can only start
// another.
static void skip_statement(CclReader *reader, const ParserMark *start)
{
    Parser *parser = &reader->parser;
    const bool is_module = reader->current && reader->current->kind == DEFINITION_MODULE;
    parser_rewind(parser, start);
    for (int blocks = 0, brackets = 0; !parser_at(parser, TOKEN_END);) {
        const Token token = parser->token;
        brackets += (token.kind == TOKEN_OPEN_BRACE || token.kind == TOKEN_OPEN_PAREN) -
                    (token.kind == TOKEN_CLOSE_BRACE || token.kind == TOKEN_CLOSE_PAREN);
        parser_advance(parser);
        blocks +=
            token.keyword == KW_BEGIN || (token.keyword == KW_DECLARE && !parser_at_word(parser, KW_MODEL));
        blocks -= token.keyword == KW_END && brackets <= 0 &&
                  (parser_at(parser, TOKEN_SEMICOLON) || parser_at_word(parser, KW_AS));
        const Keyword next = parser->token.keyword;
        const bool is_at_next =
            (next == KW_CREATE || next == KW_ATTACH || next == KW_LOAD || next == KW_IMPORT) &&
            (!is_module || blocks <= 0);
        if (parser->token.pos >= parser->last_error &&
            (is_at_next || (token.kind == TOKEN_SEMICOLON && blocks <= 0 && brackets <= 0)))
            break;
    }
    parser->comments = NULL;
}

void parse_statements(CclReader *reader, Project *project, bool is_module)
{
    Parser *parser = &reader->parser;
    while (!parser_at(parser, TOKEN_END) && !(is_module && parser_at_word(parser, KW_END))) {
        const ParserMark start = parser_mark(parser);
        reader->current = NULL;
        parser->context->subject = NULL;
        parse_one_statement(reader);
        const Pos end = parser->token.pos + 1;
        parser_expect(parser, TOKEN_SEMICOLON);
        const bool is_broken = parser->is_stuck;
        if (is_broken)
            skip_statement(reader, &start);
        Definition *definition = reader->current;
        if (!definition)
            continue;
        definition->pos = start.token.pos;
        definition->end = is_broken ? parser->token.pos : end;
        definition->is_broken = is_broken;
        if (parser->comments || parser->token.comments)
            definition->comments =
                comments_join(parser->arena, definition->comments, parser_take_line_comments(parser));
        ARRAY_PUSH(parser->arena, project->definitions, definition);
    }
    parser->context->subject = NULL;
    project->closing = parser_take_all_comments(parser);
}

Project *read_file(Context *context, const OpenFile *open, const CclReadOptions *options)
{
    Project *project = project_new(&context->arena, DIALECT_CCL, options->target);
    CclReader reader = {.options = options, .open = open};
    const Anchor start = {0, open->file->start};
    parser_init(&reader.parser, context, project, (Code){open->file->text, &start, 1});
    parse_statements(&reader, project, false);
    return project;
}

Project *ccl_read(Context *context, const SourceFile *file, const CclReadOptions *options)
{
    g_autofree char *identity = realpath(file->path, NULL);
    return read_file(context, &(OpenFile){file, identity ? identity : file->path, NULL, 0}, options);
}
