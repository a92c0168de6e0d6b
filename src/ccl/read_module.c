// Modules, their loading, and imported files.
#include "ccl/reader.h"

#include "base/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

// module = CREATE MODULE name IN names OUT names [ REFERENCES names ] BEGIN { statement } END
void parse_module(CclReader *reader)
{
    Parser *parser = &reader->parser;
    Module *module = reader_define(reader, sizeof *module, DEFINITION_MODULE,
                                   parse_new_name(parser, "the module's name").name);
    module->body = project_new(parser->arena, DIALECT_CCL, reader->options->target);
    parser_expect_word(parser, KW_IN);
    module->inputs = parse_names(parser, "an input's name");
    parser_expect_word(parser, KW_OUT);
    module->outputs = parse_names(parser, "an output's name");
    if (parser_accept_word(parser, KW_REFERENCES))
        module->references = parse_names(parser, "a reference's name");
    parser_expect_word(parser, KW_BEGIN);
    parser_descend(parser);
    parse_statements(reader, module->body, true);
    parser->depth--;
    reader->current = &module->base;
    parser_expect_word(parser, KW_END);
}

// connections = word name "=" name { "," name "=" name }
static Connections parse_connections(Parser *parser, Keyword word, bool is_required)
{
    Connections connections = {0};
    if (!is_required && !parser_at_word(parser, word))
        return connections;
    parser_expect_word(parser, word);
    do {
        const NameRef inner = parser_expect_name(parser, "a name inside the module");
        parser_expect(parser, TOKEN_EQUAL);
        ARRAY_PUSH(parser->arena, connections,
                   (Connection){.inner = inner, .outer = parser_expect_name(parser, "a name")});
    } while (parser_accept(parser, TOKEN_COMMA));
    return connections;
}

// load = LOAD MODULE name AS name IN ... OUT ... [ PARAMETERS name "=" value ... ] [ STORES ... ]
//        [ REFERENCES ... ] [ partition ]
void parse_load(CclReader *reader)
{
    Parser *parser = &reader->parser;
    parser_expect_word(parser, KW_MODULE);
    const NameRef module = parser_expect_name(parser, "a module's name");
    parser_expect_word(parser, KW_AS);
    Load *load = reader_define(reader, sizeof *load, DEFINITION_LOAD,
                               parse_new_name(parser, "a name for the instance").name);
    load->module_name = module;
    load->inputs = parse_connections(parser, KW_IN, true);
    load->outputs = parse_connections(parser, KW_OUT, true);
    if (parser_accept_word(parser, KW_PARAMETERS)) {
        do {
            const NameRef name = parser_expect_name(parser, "a parameter's name");
            parser_expect(parser, TOKEN_EQUAL);
            ARRAY_PUSH(parser->arena, load->parameters,
                       (Property){name.name, parse_expression(parser), name.pos});
        } while (parser_accept(parser, TOKEN_COMMA));
    }
    load->stores = parse_connections(parser, KW_STORES, false);
    load->references = parse_connections(parser, KW_REFERENCES, false);
    load->partition = parse_partition(parser);
}

static bool may_open(const CclReader *reader, const Import *import, Pos pos, const char *identity)
{
    Context *context = reader->parser.context;
    for (const OpenFile *open = reader->open; open; open = open->importer) {
        if (strcmp(open->identity, identity) == 0) {
            report(context, DIAG_IMPORT, pos, "'%s' imports itself, directly or through other files",
                   import->path);
            return false;
        }
    }
    struct stat status;
    if (!source_held(context, identity) && (stat(identity, &status) != 0 || !S_ISREG(status.st_mode)))
        report(context, DIAG_IMPORT, pos, "'%s' is not a file", import->path);
    else if (reader->open->depth == LIMIT_IMPORT_DEPTH || context->files.count >= LIMIT_IMPORTS)
        report(context, DIAG_LIMIT, pos, "there are more than %d imports, or they are more than %d deep",
               LIMIT_IMPORTS, LIMIT_IMPORT_DEPTH);
    else
        return true;
    return false;
}

static void follow_import(const CclReader *reader, Import *import, Pos pos)
{
    Context *context = reader->parser.context;
    g_autofree char *folder = g_path_get_dirname(reader->open->file->path);
    g_autofree char *path = g_path_is_absolute(import->path) || strcmp(folder, ".") == 0
                                ? g_strdup(import->path)
                                : g_build_filename(folder, import->path, NULL);
    g_strdelimit(path, "\\", '/');
    g_autofree char *identity = source_held(context, path) ? g_strdup(path) : realpath(path, NULL);
    if (!identity) {
        report(context, DIAG_IMPORT, pos, "cannot read '%s': %s", path, strerror(errno));
        return;
    }
    Bytes bytes;
    const SourceFile *file =
        may_open(reader, import, pos, identity) && source_read_bytes(context, identity, &bytes)
            ? source_decode(context, path, bytes, reader->options->encoding)
            : NULL;
    if (!file)
        return;
    import->identity = name_of(context, identity);
    import->project = read_file(context, &(OpenFile){file, identity, reader->open, reader->open->depth + 1},
                                reader->options);
}

// import = IMPORT string
void parse_import(CclReader *reader)
{
    Import *import = reader_define(reader, sizeof *import, DEFINITION_IMPORT, NULL);
    const Expr *path = parse_string(&reader->parser);
    import->path = path->literal.string;
    if (reader->options->follows_imports && !reader->parser.is_stuck)
        follow_import(reader, import, path->pos);
}
