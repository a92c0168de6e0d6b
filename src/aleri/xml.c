#include "aleri/xml.h"

#include "aleri/xml_error.h"
#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/relay.h"
#include "base/text.h"

#include <libxml/parser.h>

// A fragment has no root, so every file is read with one put around its elements.
static const char wrapper_open[] = "<_>", wrapper_close[] = "</_>";
enum { WRAPPER_LENGTH = sizeof wrapper_open - 1 };

// How much of the file goes to the client at a time. The client works on one batch while the next is read.
enum { BATCH_BYTES = 128 << 10 };

typedef struct OpenElement {
    XmlNode *node, *last_child;
} OpenElement;

// What ended the reading. The context belongs to the client's thread until then, so it is reported after.
typedef struct XmlFault {
    enum { FAULT_NONE, FAULT_REFUSED, FAULT_SYNTAX, FAULT_LIMIT, FAULT_ENTITY } kind;
    const char *excess; // what has passed a limit
    int limit;
    xmlError error;
    XmlErrorPlace place;
} XmlFault;

typedef struct XmlReader {
    const SourceFile *file;
    XmlClient *client;
    xmlParserCtxtPtr parser;
    Bytes pieces[4]; // what is left to serve to libxml2
    uint32_t wrapper_offset;
    bool is_wrapped;
    XmlFault fault;
    size_t default_bytes; // what the DOCTYPE has added to tags so far

    Relay relay;        // a batch is a list of top-level nodes
    XmlNode *last_item; // of that list
    Pos batch_start;
    OpenElement open[LIMIT_XML_DEPTH + 1];
    uint32_t depth, top_depth; // the wrapper is at depth 1
    XmlNode root;
    Pos last_tag_end;
    Text text; // since the last tag, in an arena of its own
    const Comment *comments;
} XmlReader;

static Arena *scratch(XmlReader *reader)
{
    return &relay_batch(&reader->relay)->arena;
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

static bool is_blank(const Text *text)
{
    for (size_t i = 0; i < text->length; i++)
        if ((unsigned char)text->data[i] > ' ')
            return false;
    return true;
}

static void stop(XmlReader *reader, int kind)
{
    reader->fault.kind = kind;
    reader->fault.place = (XmlErrorPlace){reader->file, current_offset(reader),
                                          reader->open[reader->depth].node, !is_blank(&reader->text)};
    xmlStopParser(reader->parser);
}

// libxml2 gives five pointers for each attribute.
enum { ATTRIBUTE_NAME, ATTRIBUTE_PREFIX, ATTRIBUTE_URI, ATTRIBUTE_VALUE, ATTRIBUTE_END, ATTRIBUTE_PARTS };

static void check_limit(XmlReader *reader, size_t count, int limit, const char *excess)
{
    if (count > (size_t)limit && !reader->fault.kind)
        reader->fault = (XmlFault){FAULT_LIMIT, excess, limit, .place.offset = current_offset(reader)};
}

static void check_counts(XmlReader *reader, int attribute_count)
{
    check_limit(reader, (size_t)MAX(attribute_count, reader->parser->nsNr / 2), LIMIT_XML_ATTRIBUTES,
                "attributes or namespaces in one tag");
    check_limit(reader, (size_t)xmlDictSize(reader->parser->dict), LIMIT_XML_NAMES,
                "different names of elements and attributes");
}

static int serve(void *data, char *buffer, int room)
{
    XmlReader *reader = data;
    // The slow work on a tag comes before on_start, so one that is far too large is cut short here. The room
    // that libxml2 has made for attributes is at most about twice what it needs.
    if (reader->parser)
        check_counts(reader, reader->parser->maxatts / ATTRIBUTE_PARTS / 4);
    if (reader->fault.kind)
        return 0;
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

static void add_item(XmlReader *reader, XmlNode *node)
{
    if (reader->last_item)
        reader->last_item->next = node;
    else
        relay_batch(&reader->relay)->contents = node;
    reader->last_item = node;
}

static void add_child(XmlReader *reader, XmlNode *node)
{
    OpenElement *parent = &reader->open[reader->depth];
    if (reader->depth > reader->top_depth)
        *(parent->last_child ? &parent->last_child->next : &parent->node->children) = node;
    parent->last_child = node;
}

// Ends a run of text that is not the whole content of an element.
static void end_stray_text(XmlReader *reader)
{
    if (!is_blank(&reader->text)) {
        const char *text = reader->file->text + (reader->last_tag_end - reader->file->start);
        XmlNode *stray = NEW(scratch(reader), XmlNode);
        *stray = (XmlNode){.kind = XML_NODE_STRAY_TEXT,
                           .name = "",
                           .text = "",
                           .pos = reader->last_tag_end + (Pos)strspn(text, " \t\r\n")};
        if (reader->depth == reader->top_depth)
            add_item(reader, stray);
        else
            add_child(reader, stray);
    }
    reader->text.length = 0;
}

// A batch ends where a top-level element starts, since a comment may trail the one before.
static void pass_batch_if_full(XmlReader *reader, Pos pos)
{
    if (pos - reader->batch_start < BATCH_BYTES)
        return;
    Arena waiting = {0};
    const Comment *comments = comments_copy(&waiting, reader->comments);
    if (!relay_pass(&reader->relay))
        stop(reader, FAULT_REFUSED);
    reader->comments = comments_copy(scratch(reader), comments);
    arena_finish(&waiting);
    reader->batch_start = pos;
    reader->last_item = reader->open[1].last_child = reader->open[reader->depth].last_child = NULL;
}

bool xml_is_for_tools(const char *prefix, const char *uri)
{
    return prefix && (strcmp(prefix, "xsi") == 0 || strcmp(prefix, "xml") == 0 ||
                      g_strcmp0(uri, "http://www.w3.org/2001/XMLSchema-instance") == 0);
}

static void copy_attributes(XmlReader *reader, XmlNode *node, int count, const xmlChar **parts)
{
    node->attributes = NEW_MANY(scratch(reader), XmlAttribute, (size_t)count);
    for (int i = 0; i < count; i++, parts += ATTRIBUTE_PARTS) {
        const char *prefix = (const char *)parts[ATTRIBUTE_PREFIX],
                   *value = (const char *)parts[ATTRIBUTE_VALUE];
        if (xml_is_for_tools(prefix, (const char *)parts[ATTRIBUTE_URI]))
            continue;
        node->attributes[node->attribute_count++] = (XmlAttribute){
            .name = (const char *)parts[ATTRIBUTE_NAME],
            .value =
                arena_string(scratch(reader), value, (size_t)(parts[ATTRIBUTE_END] - parts[ATTRIBUTE_VALUE])),
        };
    }
}

// The defaults come last among the attributes.
static void check_tag(XmlReader *reader, int count, int defaulted, const xmlChar **parts)
{
    for (ptrdiff_t i = count - defaulted; i < count; i++) {
        const xmlChar **attribute = parts + i * ATTRIBUTE_PARTS;
        reader->default_bytes +=
            sizeof "a=''" + (size_t)(attribute[ATTRIBUTE_END] - attribute[ATTRIBUTE_VALUE]);
    }
    check_limit(reader, reader->default_bytes, LIMIT_XML_DEFAULT_BYTES,
                "bytes of attributes from the DOCTYPE's defaults");
    check_limit(reader, reader->depth, LIMIT_XML_DEPTH - 1, "levels of nested elements");
    check_counts(reader, count);
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                     const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count, int defaulted,
                     const xmlChar **attributes)
{
    XmlReader *reader = data;
    if (reader->depth == 0) {
        reader->depth = reader->top_depth = 1;
        return;
    }
    const uint32_t tag_end = current_offset(reader);
    const Pos pos = reader->file->start + tag_start_before(reader, tag_end);
    end_stray_text(reader);
    if (reader->depth == reader->top_depth)
        pass_batch_if_full(reader, pos);
    check_tag(reader, attribute_count, defaulted, attributes);
    if (reader->fault.kind) {
        xmlStopParser(reader->parser);
        return;
    }

    XmlNode *node = NEW(scratch(reader), XmlNode);
    *node = (XmlNode){.name = (const char *)name, .pos = pos, .text = "", .comments = reader->comments};
    node->content = reader->last_tag_end = reader->file->start + tag_end + 1;
    reader->comments = NULL;
    copy_attributes(reader, node, attribute_count, attributes);
    if (reader->depth == 1 && g_ascii_strcasecmp(node->name, reader->client->root_name) == 0) {
        node->kind = XML_NODE_ROOT;
        add_item(reader, node);
        reader->root = (XmlNode){.name = node->name, .pos = pos}; // outlives the batch
        reader->open[reader->depth = ++reader->top_depth] = (OpenElement){&reader->root, NULL};
        return;
    }
    add_child(reader, node);
    reader->open[++reader->depth] = (OpenElement){node, NULL};
}

static void on_end(void *data, const xmlChar *name G_GNUC_UNUSED, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *uri G_GNUC_UNUSED)
{
    XmlReader *reader = data;
    const uint32_t end = current_offset(reader);
    XmlNode *node = reader->depth == reader->top_depth ? NULL : reader->open[reader->depth].node;
    if (node && !node->children && !is_blank(&reader->text)) {
        node->text = arena_string(scratch(reader), reader->text.data, reader->text.length);
        node->text_length = (uint32_t)reader->text.length;
        node->content_end = reader->file->start + tag_start_before(reader, end);
        reader->text.length = 0;
    }
    end_stray_text(reader);
    reader->last_tag_end = reader->file->start + end;
    if (!node) {
        reader->top_depth = --reader->depth;
        return;
    }
    node->end = reader->last_tag_end;
    if (reader->comments)
        node->comments = comments_join(scratch(reader), node->comments, reader->comments);
    reader->comments = NULL;
    if (--reader->depth == reader->top_depth)
        add_item(reader, node);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    text_append(&((XmlReader *)data)->text, (const char *)text, (size_t)length);
}

static void on_comment(void *data, const xmlChar *text)
{
    XmlReader *reader = data;
    XmlNode *before = reader->open[reader->depth].last_child;
    const bool is_trailing = before && !reader->comments && !strchr(text_finish(&reader->text), '\n');
    const Comment **list = is_trailing ? &before->comments : &reader->comments;
    *list = comment_add(scratch(reader), *list, (const char *)text, strlen((const char *)text), is_trailing);
}

static void on_error(void *data, xmlErrorPtr error)
{
    XmlReader *reader = data;
    if (reader->fault.kind || !xml_error_matters(error))
        return;
    xmlCopyError(error, &reader->fault.error);
    stop(reader, FAULT_SYNTAX);
}

// With no entities there is nothing to expand, and no file or address to fetch.
static void
on_entity(void *data, const xmlChar *name G_GNUC_UNUSED, int type G_GNUC_UNUSED,
          const xmlChar *public G_GNUC_UNUSED, const xmlChar *system G_GNUC_UNUSED,
          xmlChar *content G_GNUC_UNUSED) // NOLINT(readability-non-const-parameter): libxml2's type
{
    stop(data, FAULT_ENTITY);
}

// Elements' names stay in the parser, so it lives until the next parse or end_parse.
static void end_parse(XmlReader *reader)
{
    if (!reader->parser)
        return;
    xmlFreeDoc(reader->parser->myDoc);
    g_clear_pointer(&reader->parser, xmlFreeParserCtxt);
}

static void parse(XmlReader *reader, xmlSAXHandler handler, int options)
{
    end_parse(reader);
    handler.initialized = XML_SAX2_MAGIC;
    reader->parser = xmlCreateIOParserCtxt(&handler, reader, serve, NULL, reader, XML_CHAR_ENCODING_NONE);
    xmlCtxtUseOptions(reader->parser, options | XML_PARSE_NONET);
    xmlParseDocument(reader->parser);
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

static void parse_wrapped(XmlReader *reader)
{
    const SourceFile *file = reader->file;
    reader->pieces[0] = (Bytes){file->text, reader->wrapper_offset};
    reader->pieces[1] = (Bytes){wrapper_open, WRAPPER_LENGTH};
    reader->pieces[2] = (Bytes){file->text + reader->wrapper_offset, file->length - reader->wrapper_offset};
    reader->pieces[3] = (Bytes){wrapper_close, sizeof wrapper_close - 1};
    reader->last_tag_end = reader->batch_start = file->start + reader->wrapper_offset;
    parse_text(reader, (xmlSAXHandler){.startElementNs = on_start,
                                       .endElementNs = on_end,
                                       .characters = on_text,
                                       .ignorableWhitespace = on_text,
                                       .comment = on_comment});
}

static bool serve_client(void *first, void *data)
{
    const XmlClient *client = data;
    for (XmlNode *node = first; node; node = node->next)
        if (!client->read(node, client->data))
            return false;
    return true;
}

static void report_fault(Context *context, const XmlReader *reader)
{
    const XmlFault *fault = &reader->fault;
    const Pos tag = reader->file->start + tag_start_before(reader, fault->place.offset);
    if (fault->kind == FAULT_SYNTAX)
        xml_error_report(context, &fault->error, &fault->place);
    else if (fault->kind == FAULT_LIMIT)
        report(context, DIAG_LIMIT, tag, "there are more than %d %s", fault->limit, fault->excess);
    else if (fault->kind == FAULT_ENTITY)
        diagnostic_advise(
            context,
            report(context, DIAG_XML, tag, "an entity is declared here, and entities are not expanded"),
            "If you trust the file, expand them first with 'xmllint --noent'.");
}

static bool is_text(const SourceFile *file)
{
    return utf8_length_of((Bytes){file->text, file->length}) == file->length;
}

bool xml_read(Context *context, const SourceFile *file, XmlClient *client)
{
    Arena text_arena = {0};
    XmlReader reader = {
        .file = file, .client = client, .relay = {serve_client, client}, .text = {&text_arena}};
    reader.pieces[0] = (Bytes){file->text, file->length};
    parse_text(&reader, (xmlSAXHandler){.startElementNs = on_first_start});
    if (!reader.fault.kind)
        parse_wrapped(&reader);
    const bool is_wanted = relay_drain(&reader.relay);
    if (is_wanted && reader.fault.kind && is_text(file))
        report_fault(context, &reader);
    client->closing = comments_copy(&context->arena, reader.comments);
    xmlResetError(&reader.fault.error);
    end_parse(&reader);
    relay_finish(&reader.relay);
    arena_finish(&text_arena);
    return is_wanted && !reader.fault.kind;
}

// libxml2 refuses all that is not UTF-8 text, so only a file that fails is checked for that; and one whose
// start libxml2 would take for another encoding.
static bool read_unchecked(Context *context, SourceFile *file, XmlClient *client)
{
    const xmlCharEncoding guess =
        xmlDetectCharEncoding((const xmlChar *)file->text, (int)MIN(file->length, 4));
    if (guess > XML_CHAR_ENCODING_UTF8 && !source_check(context, file))
        return false;
    const uint32_t finding_count = context->diagnostics.count;
    if (xml_read(context, file, client))
        return true;
    if (!is_text(file)) {
        context->diagnostics.count = finding_count; // they may lie beyond what can be quoted
        source_check(context, file);
    }
    return false;
}

bool xml_read_bytes(Context *context, const char *path, Bytes bytes, const char *encoding, XmlClient *client)
{
    const char *declared = xml_declared_encoding(context, bytes);
    SourceFile *file = source_decode_unchecked(context, path, bytes, declared ? declared : encoding);
    if (file && read_unchecked(context, file, client))
        return true;
    if (declared && context->diagnostics.count && ARRAY_LAST(context->diagnostics)->code == DIAG_ENCODING)
        ARRAY_LAST(context->diagnostics)->help = XML_DECLARATION_ADVICE;
    return false;
}

typedef struct EncodingProbe {
    XmlReader reader;
    Context *context;
    const char *name;
} EncodingProbe;

static void on_declaration(void *data)
{
    EncodingProbe *probe = data;
    const xmlChar *name = probe->reader.parser->input->encoding ? probe->reader.parser->input->encoding
                                                                : probe->reader.parser->encoding;
    if (name && !probe->name)
        probe->name = arena_format(&probe->context->arena, "%s", name);
    xmlStopParser(probe->reader.parser);
}

static void on_probe_error(void *data, xmlErrorPtr error)
{
    EncodingProbe *probe = data;
    if (error->code == XML_ERR_UNSUPPORTED_ENCODING && error->str1)
        probe->name = arena_format(&probe->context->arena, "%s", error->str1);
}

const char *xml_declared_encoding(Context *context, Bytes bytes)
{
    // Only the declaration is served: libxml2 prints a complaint of its own about bytes it can't convert.
    const char *end = g_str_has_prefix(bytes.data, "<?xml") ? memchr(bytes.data, '>', bytes.length) : NULL;
    if (!end)
        return NULL;
    EncodingProbe probe = {
        .context = context,
        .reader = {.pieces = {{bytes.data, (size_t)(end + 1 - bytes.data)}, {wrapper_open, WRAPPER_LENGTH}}}};
    parse(&probe.reader, (xmlSAXHandler){.startDocument = on_declaration, .serror = on_probe_error}, 0);
    end_parse(&probe.reader);
    // A declaration that could be read as ASCII is not in UTF-16. Programs write this when they save a
    // string.
    return xmlParseCharEncoding(probe.name) == XML_CHAR_ENCODING_UTF16LE ? NULL : probe.name;
}
