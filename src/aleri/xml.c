#include "aleri/xml.h"

#include "aleri/xml_error.h"
#include "base/diagnostic.h"
#include "base/limits.h"

#include <libxml/parser.h>

// A fragment has no root, so every file is read with one put around its elements.
static const char wrapper_open[] = "<_>", wrapper_close[] = "</_>";
enum { WRAPPER_LENGTH = sizeof wrapper_open - 1 };

typedef struct OpenElement {
    XmlNode *node, *last_child;
} OpenElement;

typedef struct XmlReader {
    Context *context;
    const SourceFile *file;
    XmlClient *client;
    xmlParserCtxtPtr parser;
    Bytes pieces[4]; // what is left to serve to libxml2
    uint32_t wrapper_offset;
    bool is_wrapped, has_failed;

    Arena scratch; // the top-level element being gathered
    OpenElement open[LIMIT_XML_DEPTH + 1];
    uint32_t depth, top_depth; // the wrapper is at depth 1
    XmlNode root;
    XmlNode *finished; // held back until the next one starts, since a comment may trail it
    GString *text;     // since the last tag
    const Comment *comments;
} XmlReader;

static int serve(void *data, char *buffer, int room)
{
    XmlReader *reader = data;
    for (Bytes *piece = reader->pieces; piece < reader->pieces + G_N_ELEMENTS(reader->pieces); piece++) {
        const size_t count = MIN(piece->length, (size_t)room);
        if (!count)
            continue;
        memcpy(buffer, piece->data, count);
        *piece = (Bytes){piece->data + count, piece->length - count};
        return (int)count;
    }
    return 0;
}

// Where libxml2 is in the file.
static uint32_t current_offset(const XmlReader *reader)
{
    const xmlParserInput *input = reader->parser->input;
    size_t offset = input->consumed + (size_t)(input->cur - input->base);
    if (reader->is_wrapped && offset >= reader->wrapper_offset + WRAPPER_LENGTH)
        offset -= WRAPPER_LENGTH;
    return (uint32_t)MIN(offset, reader->file->length);
}

static uint32_t tag_start_before(const XmlReader *reader, uint32_t offset)
{
    const char *bracket = memrchr(reader->file->text, '<', offset);
    return bracket ? (uint32_t)(bracket - reader->file->text) : 0;
}

static void stop(XmlReader *reader)
{
    reader->has_failed = true;
    xmlStopParser(reader->parser);
}

static bool is_blank(const GString *text)
{
    for (size_t i = 0; i < text->len; i++)
        if (!g_ascii_isspace(text->str[i]))
            return false;
    return true;
}

// Ends a run of text that is not the whole content of an element.
static void drop_text(XmlReader *reader, Pos end)
{
    if (!is_blank(reader->text)) {
        const OpenElement *parent = &reader->open[reader->depth];
        Pos pos = parent->last_child ? parent->last_child->end : parent->node ? parent->node->content : end;
        while (pos < end && g_ascii_isspace(*source_text_at(reader->context, pos)))
            pos++;
        report(reader->context, DIAG_STRAY_TEXT, pos, "text stands between elements, where AleriML has none");
    }
    reader->text->len = 0;
}

static void hand_over(XmlReader *reader)
{
    if (reader->finished && !reader->has_failed &&
        !reader->client->element(reader->finished, reader->client->data))
        stop(reader);
    reader->finished = reader->open[reader->depth].last_child = NULL;
    arena_clear(&reader->scratch);
}

// libxml2 gives five pointers for each attribute.
enum { ATTRIBUTE_NAME, ATTRIBUTE_PREFIX, ATTRIBUTE_URI, ATTRIBUTE_VALUE, ATTRIBUTE_END, ATTRIBUTE_PARTS };

static void copy_attributes(XmlReader *reader, XmlNode *node, int count, const xmlChar **parts)
{
    node->attributes = NEW_MANY(&reader->scratch, XmlAttribute, (size_t)count);
    for (int i = 0; i < count; i++, parts += ATTRIBUTE_PARTS) {
        const char *prefix = (const char *)parts[ATTRIBUTE_PREFIX],
                   *value = (const char *)parts[ATTRIBUTE_VALUE];
        if (prefix && (strcmp(prefix, "xsi") == 0 || strcmp(prefix, "xml") == 0))
            continue;
        node->attributes[node->attribute_count++] = (XmlAttribute){
            .name = (const char *)parts[ATTRIBUTE_NAME],
            .value = arena_string(&reader->scratch, value,
                                  (size_t)(parts[ATTRIBUTE_END] - parts[ATTRIBUTE_VALUE])),
        };
    }
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                     const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count,
                     int defaulted G_GNUC_UNUSED, const xmlChar **attributes)
{
    XmlReader *reader = data;
    if (reader->depth == 0) {
        reader->depth = reader->top_depth = 1;
        return;
    }
    const uint32_t tag_end = current_offset(reader);
    const Pos pos = reader->file->start + tag_start_before(reader, tag_end);
    drop_text(reader, pos);
    if (reader->depth == reader->top_depth)
        hand_over(reader);
    if (reader->depth == LIMIT_XML_DEPTH) {
        report(reader->context, DIAG_LIMIT, pos, "elements are nested more than %d deep",
               LIMIT_XML_DEPTH - 1);
        stop(reader);
    }
    if (reader->has_failed)
        return;

    const bool is_root =
        reader->depth == 1 && g_ascii_strcasecmp((const char *)name, reader->client->root_name) == 0;
    XmlNode *node = is_root ? &reader->root : NEW(&reader->scratch, XmlNode);
    *node = (XmlNode){.name = (const char *)name, .pos = pos, .text = "", .comments = reader->comments};
    node->content = reader->file->start + tag_end + 1;
    reader->comments = NULL;
    copy_attributes(reader, node, attribute_count, attributes);

    OpenElement *parent = &reader->open[reader->depth];
    if (reader->depth > reader->top_depth)
        *(parent->last_child ? &parent->last_child->next : &parent->node->children) = node;
    parent->last_child = node;
    reader->open[++reader->depth] = (OpenElement){node, NULL};
    reader->top_depth += is_root;
    if (is_root && !reader->client->root(node, reader->client->data))
        stop(reader);
}

static void on_end(void *data, const xmlChar *name G_GNUC_UNUSED, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *uri G_GNUC_UNUSED)
{
    XmlReader *reader = data;
    const uint32_t end = current_offset(reader);
    if (reader->depth == reader->top_depth) {
        drop_text(reader, reader->file->start + end);
        hand_over(reader);
        reader->root.end = reader->file->start + end;
        reader->top_depth = --reader->depth;
        return;
    }
    XmlNode *node = reader->open[reader->depth].node;
    node->end = reader->file->start + end;
    if (!node->children && !is_blank(reader->text)) {
        node->text = arena_string(&reader->scratch, reader->text->str, reader->text->len);
        node->text_length = (uint32_t)reader->text->len;
        node->content_end = reader->file->start + tag_start_before(reader, end);
        reader->text->len = 0;
    }
    drop_text(reader, node->end);
    if (reader->comments)
        node->comments = comments_join(&reader->context->arena, node->comments, reader->comments);
    reader->comments = NULL;
    if (--reader->depth == reader->top_depth)
        reader->finished = node;
}

static void on_text(void *data, const xmlChar *text, int length)
{
    g_string_append_len(((XmlReader *)data)->text, (const char *)text, length);
}

static void on_comment(void *data, const xmlChar *text)
{
    XmlReader *reader = data;
    XmlNode *before = reader->open[reader->depth].last_child;
    const bool is_trailing = before && before != &reader->root && !reader->comments &&
                             !memchr(reader->text->str, '\n', reader->text->len);
    const Comment **list = is_trailing ? &before->comments : &reader->comments;
    *list = comment_add(&reader->context->arena, *list, (const char *)text, strlen((const char *)text),
                        is_trailing);
}

static void on_error(void *data, xmlErrorPtr error)
{
    XmlReader *reader = data;
    if (reader->has_failed || !xml_error_matters(error))
        return;
    const XmlErrorPlace place = {
        .file = reader->file,
        .offset = current_offset(reader),
        .open = reader->open[reader->depth].node,
        .is_in_text = !is_blank(reader->text),
    };
    xml_error_report(reader->context, error, &place);
    stop(reader);
}

// With no entities there is nothing to expand, and no file or address to fetch.
static void
on_entity(void *data, const xmlChar *name, int type G_GNUC_UNUSED, const xmlChar *public G_GNUC_UNUSED,
          const xmlChar *system G_GNUC_UNUSED,
          xmlChar *content G_GNUC_UNUSED) // NOLINT(readability-non-const-parameter): libxml2's type
{
    XmlReader *reader = data;
    const Pos pos = reader->file->start + tag_start_before(reader, current_offset(reader) - 1);
    Diagnostic *diagnostic = report(reader->context, DIAG_XML, pos,
                                    "the entity '%s' is declared, and entities are not expanded", name);
    diagnostic_advise(reader->context, diagnostic,
                      "If you trust the file, expand them first with 'xmllint --noent'.");
    stop(reader);
}

static void parse(XmlReader *reader, xmlSAXHandler handler, int options)
{
    handler.initialized = XML_SAX2_MAGIC;
    reader->parser = xmlCreateIOParserCtxt(&handler, reader, serve, NULL, reader, XML_CHAR_ENCODING_NONE);
    xmlCtxtUseOptions(reader->parser, options | XML_PARSE_NONET);
    xmlParseDocument(reader->parser);
    xmlFreeDoc(reader->parser->myDoc);
    xmlFreeParserCtxt(reader->parser);
}

static void parse_text(XmlReader *reader, xmlSAXHandler handler)
{
    handler.serror = on_error;
    handler.entityDecl = on_entity;
    // With entities refused, HUGE lifts only limits of size and depth, which are checked here instead.
    parse(reader, handler, XML_PARSE_IGNORE_ENC | XML_PARSE_NOENT | XML_PARSE_HUGE);
}

static void on_first_start(void *data, const xmlChar *name G_GNUC_UNUSED, const xmlChar *prefix G_GNUC_UNUSED,
                           const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                           const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count G_GNUC_UNUSED,
                           int defaulted G_GNUC_UNUSED, const xmlChar **attributes G_GNUC_UNUSED)
{
    XmlReader *reader = data;
    reader->wrapper_offset = tag_start_before(reader, current_offset(reader));
    reader->is_wrapped = true;
    xmlStopParser(reader->parser);
}

bool xml_read(Context *context, const SourceFile *file, XmlClient *client)
{
    g_autoptr(GString) text = g_string_new(NULL);
    XmlReader reader = {.context = context, .file = file, .client = client, .text = text};
    reader.pieces[0] = (Bytes){file->text, file->length};
    parse_text(&reader, (xmlSAXHandler){.startElementNs = on_first_start});
    if (reader.has_failed)
        return false;

    reader.pieces[0] = (Bytes){file->text, reader.wrapper_offset};
    reader.pieces[1] = (Bytes){wrapper_open, WRAPPER_LENGTH};
    reader.pieces[2] = (Bytes){file->text + reader.wrapper_offset, file->length - reader.wrapper_offset};
    reader.pieces[3] = (Bytes){wrapper_close, sizeof wrapper_close - 1};
    parse_text(&reader, (xmlSAXHandler){.startElementNs = on_start,
                                        .endElementNs = on_end,
                                        .characters = on_text,
                                        .ignorableWhitespace = on_text,
                                        .comment = on_comment});
    client->closing = reader.comments;
    arena_finish(&reader.scratch);
    return !reader.has_failed;
}

typedef struct EncodingProbe {
    XmlReader reader;
    const char *name;
} EncodingProbe;

static void on_declaration(void *data)
{
    EncodingProbe *probe = data;
    const xmlChar *name = probe->reader.parser->input->encoding ? probe->reader.parser->input->encoding
                                                                : probe->reader.parser->encoding;
    if (name && !probe->name)
        probe->name = arena_format(&probe->reader.context->arena, "%s", name);
    xmlStopParser(probe->reader.parser);
}

static void on_probe_error(void *data, xmlErrorPtr error)
{
    EncodingProbe *probe = data;
    if (error->code == XML_ERR_UNSUPPORTED_ENCODING && error->str1)
        probe->name = arena_format(&probe->reader.context->arena, "%s", error->str1);
}

const char *xml_declared_encoding(Context *context, Bytes bytes)
{
    // Only the declaration is served: libxml2 prints a complaint of its own about bytes it can't convert.
    const char *end = g_str_has_prefix(bytes.data, "<?xml") ? memchr(bytes.data, '>', bytes.length) : NULL;
    if (!end)
        return NULL;
    EncodingProbe probe = {
        .reader = {.context = context,
                   .pieces = {{bytes.data, (size_t)(end + 1 - bytes.data)}, {wrapper_open, WRAPPER_LENGTH}}}};
    parse(&probe.reader, (xmlSAXHandler){.startDocument = on_declaration, .serror = on_probe_error}, 0);
    return probe.name;
}
