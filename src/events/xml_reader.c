// XML rows, with or without a root. The text is parsed inside a root of our own, where no entity can be
// declared. An element at the top is a row unless it turns out to have children.
#include "events/reader.h"

#include "aleri/xml.h"
#include "aleri/xml_error.h"
#include "base/limits.h"

#include <libxml/parser.h>

typedef struct XmlRow {
    uint64_t line;
    const char *name;
    const char **attributes; // names and values in turn
    size_t attribute_count;
} XmlRow;

typedef struct XmlReader {
    xmlParserCtxt *parser;
    Arena arena;        // the rows of one piece of text
    ARRAY(XmlRow) rows; // of which the last may be open
    uint32_t taken;
    size_t sign_count; // the equals signs since the last tag began
    unsigned depth;    // 1 inside our root
    bool is_row_open, has_rows, has_ended;
} XmlReader;

static bool stop(Reader *reader, const char *help, const char *message)
{
    const XmlReader *xml = reader->state;
    reader->event.line = (uint64_t)xml->parser->input->line;
    reader_fail(reader, help, "%s", message);
    xmlStopParser(xml->parser);
    return false;
}

static const char row_advice[] = "Write each event as <Stream column=\"value\"/>.";

// libxml2 is at the tag's end.
static uint64_t line_of_tag(const xmlParserInput *input)
{
    uint64_t line = (uint64_t)input->line;
    const xmlChar *c = memrchr(input->base, '<', (size_t)(input->cur - input->base));
    for (; c && (c = memchr(c, '\n', (size_t)(input->cur - c))); c++)
        line--;
    return line;
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                     const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count,
                     int defaulted_count G_GNUC_UNUSED, const xmlChar **attributes)
{
    Reader *reader = data;
    XmlReader *xml = reader->state;
    if (++xml->depth == 1)
        return;
    const XmlRow *parent = xml->is_row_open ? &xml->rows.items[--xml->rows.count] : NULL;
    if (parent && (xml->depth > 3 || (parent->attribute_count &&
                                      reading_find_input(reader->reading, parent->name) != NOT_FOUND))) {
        stop(reader, row_advice, "an event has an element inside it");
        return;
    }
    XmlRow row = {line_of_tag(xml->parser->input), (const char *)name,
                  NEW_MANY(&xml->arena, const char *, 2 * (size_t)attribute_count)};
    for (; attribute_count--; attributes += 5) {
        if (xml_is_for_tools((const char *)attributes[1], (const char *)attributes[2]))
            continue;
        row.attributes[2 * row.attribute_count] = (const char *)attributes[0];
        row.attributes[2 * row.attribute_count++ + 1] =
            arena_string(&xml->arena, (const char *)attributes[3], (size_t)(attributes[4] - attributes[3]));
    }
    ARRAY_PUSH(&xml->arena, xml->rows, row);
    xml->is_row_open = true;
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *uri G_GNUC_UNUSED)
{
    Reader *reader = data;
    XmlReader *xml = reader->state;
    const bool is_empty_root = xml->is_row_open && xml->depth == 2 && !xml->has_rows &&
                               !ARRAY_LAST(xml->rows).attribute_count &&
                               reading_find_input(reader->reading, (const char *)name) == NOT_FOUND;
    xml->rows.count -= is_empty_root;
    xml->has_rows = true;
    xml->is_row_open = false;
    xml->depth--;
}

static void on_text(void *data, const xmlChar *text, int length)
{
    for (int i = 0; i < length; i++)
        if (!g_ascii_isspace(text[i]) && !stop(data, row_advice, "there is text outside the attributes"))
            return;
}

static void on_error(void *data, xmlError *error)
{
    Reader *reader = data;
    const XmlReader *xml = reader->state;
    if (!xml_error_matters(error))
        return;
    const xmlParserInput *input = xml->parser->input;
    if (error->code == XML_ERR_LT_IN_ATTRIBUTE || error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
        (error->code == XML_ERR_NAME_REQUIRED && input->cur > input->base && input->cur[-1] == '&')) {
        stop(reader, "Write &lt; and &amp;.", "'<' and '&' must be escaped in XML");
        return;
    }
    g_autofree char *cause = g_strndup(error->message, strcspn(error->message, "\n"));
    g_autofree char *message = g_strconcat("the XML is not well formed",
                                           reader->reading->options->hides_values ? NULL : ": ", cause, NULL);
    stop(reader, "Mend the XML at this place.", xml->has_ended ? "the file ends inside an element" : message);
}

static void feed(XmlReader *xml, const char *text, size_t length)
{
    xmlParseChunk(xml->parser, text, (int)length, xml->has_ended);
}

// libxml2 takes time in the square of a tag's attributes, before it reports any of them.
static bool has_vast_tag(XmlReader *xml, Bytes piece)
{
    const char *tag = memrchr(piece.data, '<', piece.length), *end = piece.data + piece.length;
    if (tag)
        xml->sign_count = 0;
    for (const char *c = tag ? tag : piece.data; c < end; c++)
        xml->sign_count += *c == '=';
    return xml->sign_count > LIMIT_XML_NAMES;
}

static bool parse_piece(Reader *reader, XmlReader *xml)
{
    if (!xml->is_row_open) {
        arena_clear(&xml->arena);
        xml->rows.items = NULL;
        xml->rows.count = xml->rows.capacity = xml->taken = 0;
    }
    const Bytes piece = text_stream_piece(&reader->stream);
    if (!piece.length && !reader_check_text(reader))
        return false;
    if (piece.length && has_vast_tag(xml, piece))
        return stop(reader, row_advice, "a tag has more attributes than the limit allows");
    xml->has_ended = !piece.length;
    feed(xml, piece.length ? piece.data : "</_>", piece.length ? piece.length : strlen("</_>"));
    return !reader->reading->fault.message;
}

static bool set_attributes(Reader *reader, const XmlRow *row)
{
    const uint32_t input = reader->event.input;
    for (size_t i = 0; i < row->attribute_count; i++) {
        const char *name = row->attributes[2 * i], *text = row->attributes[2 * i + 1];
        const int field = reading_find_field(reader->reading, input, name);
        if (field == FIELD_UNKNOWN)
            return reader_fail_on_field(reader, input, name);
        if (field >= 0 ? !value_is_null(reader->event.values[field])
                       : field == FIELD_OPCODE && reader->event.opcode)
            return reader_fail(reader, NULL, "the event has '%s' twice", name);
        if (!reader_set_field(reader, field, (Bytes){text, strlen(text)}))
            return false;
    }
    return true;
}

static bool next(Reader *reader)
{
    XmlReader *xml = reader->state;
    while (xml->taken + xml->is_row_open >= xml->rows.count)
        if (xml->has_ended || !parse_piece(reader, xml))
            return false;
    const XmlRow *row = &xml->rows.items[xml->taken++];
    reader->event.line = row->line;
    // As for the server's file adapter, the rows of a file for one input may have any name.
    if (reader->file->is_addressed && reading_find_input(reader->reading, row->name) == NOT_FOUND)
        reader_start_event(reader, reader->file->input);
    else if (!reader_start_named_event(reader, row->name))
        return false;
    return set_attributes(reader, row);
}

static void finish(Reader *reader)
{
    XmlReader *xml = reader->state;
    xmlFreeDoc(xml->parser->myDoc);
    xmlFreeParserCtxt(xml->parser);
    arena_finish(&xml->arena);
    g_free(xml);
}

// The length of the declaration, comments and DOCTYPE line that the text starts with.
static size_t prolog_length(const char *text)
{
    g_autoptr(GRegex) prolog = g_regex_new("(?:\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^>\\[]*+>)*+",
                                           G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match(prolog, text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)end;
}

void xml_reader_start(Reader *reader)
{
    static const ReaderForm form = {next, finish};
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .characters = on_text,
                             .serror = on_error};
    XmlReader *xml = reader->state = g_new0(XmlReader, 1);
    reader->form = &form;
    reader->time_word = "ROWTIME";
    xml->parser = xmlCreatePushParserCtxt(&handler, reader, NULL, 0, NULL);
    xmlCtxtUseOptions(xml->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOENT);
    const Bytes piece = text_stream_piece(&reader->stream);
    const char *text = piece.data;
    const size_t length = MIN(prolog_length(text), piece.length);
    if (g_str_has_prefix(text + length, "<!DOCTYPE")) {
        stop(reader, "Remove it: entities are never expanded.", "the DOCTYPE has declarations of its own");
        return;
    }
    feed(xml, text, length);
    feed(xml, "<_>", strlen("<_>"));
    text_stream_put_back(&reader->stream, text + length);
}
