// Typed access to the attributes, children and text of an XML element.
#include "aleri/reader.h"

#include "base/secret.h"
#include "base/suggest.h"

#include <inttypes.h>

static bool same_name(const char *a, const char *b)
{
    // Inline, since this is the reader's innermost loop. `b` is all letters and digits.
    for (; *b; a++, b++)
        if ((*a | 0x20) != (*b | 0x20))
            return false;
    return !*a;
}

bool node_is(const XmlNode *node, const char *name)
{
    return same_name(node->name, name);
}

XmlNode *node_child(const XmlNode *parent, const XmlNode *previous, const char *name)
{
    for (XmlNode *child = previous ? previous->next : parent->children; child; child = child->next) {
        if (node_is(child, name)) {
            child->is_used = true;
            return child;
        }
    }
    return NULL;
}

uint32_t node_count_children(const XmlNode *parent, const char *name)
{
    uint32_t count = 0;
    FOR_CHILDREN (child, parent, name)
        count++;
    return count;
}

XmlNode *node_only_child(Reader *reader, const XmlNode *parent, const char *name)
{
    XmlNode *first = node_child(parent, NULL, name);
    for (XmlNode *other = first; other && (other = node_child(parent, other, name));) {
        report(reader->context, DIAG_DUPLICATE, other->pos, "<%s> has a second <%s>", parent->name, name);
        other->attribute_count = other->text_length = 0;
    }
    return first;
}

const char *node_attribute(XmlNode *node, const char *name)
{
    for (XmlAttribute *attribute = node->attributes; attribute < node->attributes + node->attribute_count;
         attribute++) {
        if (same_name(attribute->name, name)) {
            attribute->is_used = true;
            return attribute->value;
        }
    }
    return NULL;
}

Pos node_value_pos(const Reader *reader, const XmlNode *node, const char *name)
{
    return xml_attribute_pos(reader->context, node, name, true);
}

bool node_is_used_up(const XmlNode *node)
{
    for (uint32_t i = 0; i < node->attribute_count; i++)
        if (!node->attributes[i].is_used)
            return false;
    return true;
}

void node_ignore(XmlNode *node, const char *const *names)
{
    for (; *names; names++)
        node_attribute(node, *names);
}

// Null when the attribute is absent or blank.
static const char *trimmed_attribute(XmlNode *node, const char *name, size_t *length)
{
    const char *value = node_attribute(node, name);
    if (!value)
        return NULL;
    while (g_ascii_isspace(*value))
        value++;
    for (*length = strlen(value); *length && g_ascii_isspace(value[*length - 1]);)
        --*length;
    return *length ? value : NULL;
}

bool node_require(Reader *reader, XmlNode *node, const char *attribute)
{
    size_t length;
    if (trimmed_attribute(node, attribute, &length))
        return true;
    report(reader->context, DIAG_MISSING, node->pos, "<%s> needs a value for '%s'", node->name, attribute);
    return false;
}

const Name *node_name(Reader *reader, XmlNode *node, const char *attribute, bool is_required)
{
    size_t length;
    const char *value = trimmed_attribute(node, attribute, &length);
    if (!value && is_required)
        node_require(reader, node, attribute);
    return value ? name_intern(reader->context, value, length) : NULL;
}

NameRef node_reference(Reader *reader, XmlNode *node, const char *attribute, bool is_required)
{
    const Name *name = node_name(reader, node, attribute, is_required);
    return (NameRef){name, name ? node_value_pos(reader, node, attribute) : node->pos, NOT_FOUND};
}

NameRefs node_words(Reader *reader, XmlNode *node, const char *attribute)
{
    static const char separators[] = " \t\r\n,";
    NameRefs words = {0};
    const char *c = node_attribute(node, attribute);
    Pos pos = node_value_pos(reader, node, attribute);
    while (c && *(c += strspn(c, separators))) {
        const size_t length = *c == '=' ? 1 : strcspn(c, " \t\r\n,=");
        pos += (Pos)strspn(source_text_at(reader->context, pos), separators);
        ARRAY_PUSH(&reader->scratch, words,
                   (NameRef){name_intern(reader->context, c, length), pos, NOT_FOUND});
        // After a character reference the file is out of step with the value, and the position stays put.
        if (strncmp(source_text_at(reader->context, pos), c, length) == 0)
            pos += (Pos)length;
        c += length;
    }
    return words;
}

static bool is_spelling_of(const char *value, const char *choice)
{
    for (; *value; value++)
        if (!g_ascii_isspace(*value) && *value != '-' && *value != '_' &&
            g_ascii_tolower(*value) != *choice++)
            return false;
    return !*choice;
}

static int find_choice(const char *value, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(value, choices[i]) == 0)
            return i;
    for (int i = 0; choices[i]; i++)
        if (is_spelling_of(value, choices[i]))
            return i;
    return -1;
}

static Diagnostic *report_bad_value(Reader *reader, XmlNode *node, const char *attribute, const char *wanted)
{
    return report(reader->context, DIAG_BAD_VALUE, node_value_pos(reader, node, attribute),
                  "'%s' must be %s, not '%s'", attribute, wanted, node_attribute(node, attribute));
}

int node_choice(Reader *reader, XmlNode *node, const char *attribute, const char *const *choices, int absent)
{
    const char *value = node_attribute(node, attribute);
    const int found = value ? find_choice(value, choices) : absent;
    if (!value || found >= 0)
        return found;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    Suggestion suggestion = suggestion_for(reader->context, value);
    for (const char *const *choice = choices; *choice; choice++)
        suggestion_consider(&suggestion, *choice);
    suggestion_give(&suggestion, report_bad_value(reader, node, attribute,
                                                  arena_format(reader->arena, "one of %s", list)));
    return absent;
}

bool node_flag(Reader *reader, XmlNode *node, const char *attribute, bool absent)
{
    static const char *const spellings[] = {"false", "true", "0", "1", "no", "yes", NULL};
    const char *value = node_attribute(node, attribute);
    const int found = value ? find_choice(value, spellings) : absent;
    if (found < 0)
        report_bad_value(reader, node, attribute, "true or false");
    return found < 0 ? absent : found % 2;
}

int64_t node_number(Reader *reader, XmlNode *node, const char *attribute, int64_t least, int64_t most,
                    int64_t absent)
{
    const Name *digits = node_name(reader, node, attribute, false);
    gint64 number = absent;
    if (digits && !g_ascii_string_to_signed(digits->text, 10, least, most, &number, NULL))
        report_bad_value(
            reader, node, attribute,
            arena_format(reader->arena, "a whole number from %" PRId64 " to %" PRId64, least, most));
    return number;
}

const Comment *node_comments(Reader *reader, XmlNode *node)
{
    size_t length;
    const char *text = trimmed_attribute(node, "comments", &length);
    const Comment *comments = node->comments ? comments_copy(reader->arena, node->comments) : NULL;
    node->comments = NULL;
    return text ? comment_add(reader->arena, comments, text, length, false) : comments;
}

void node_parser(Reader *reader, XmlNode *node, Parser *parser, Anchor *anchor)
{
    node->is_text_used = true;
    parser_init(parser, reader->context, reader->project, xml_code(reader->context, node, anchor));
}

Expr *node_expression(Reader *reader, XmlNode *node, const Comment **comments)
{
    Parser parser;
    Anchor anchor;
    node_parser(reader, node, &parser, &anchor);
    Expr *expr = parse_whole_expression(&parser);
    *comments = comments_join(reader->arena, *comments, node_comments(reader, node));
    if (parser.comments || parser.token.comments)
        *comments = comments_join(reader->arena, *comments, parser_take_all_comments(&parser));
    return expr;
}

void *node_define(Reader *reader, XmlNode *node, size_t size, DefinitionKind kind, const Name *name)
{
    Definition *definition = definition_new(reader->arena, size, kind, name, node->pos);
    definition->end = node->end;
    definition->comments = node_comments(reader, node);
    ARRAY_PUSH(reader->arena, reader->project->definitions, definition);
    reader->context->subject = name;
    return definition;
}

void node_report_unused(Reader *reader, XmlNode *node, const Comment **comments)
{
    if (node->kind == XML_NODE_STRAY_TEXT) {
        report(reader->context, DIAG_STRAY_TEXT, node->pos,
               "text stands between elements, where AleriML has none");
        return;
    }
    for (XmlAttribute *attribute = node->attributes; attribute < node->attributes + node->attribute_count;
         attribute++) {
        if (!attribute->is_used && same_name(attribute->name, "comments"))
            *comments = comments_join(reader->arena, *comments, node_comments(reader, node));
        else if (!attribute->is_used)
            report(reader->context, DIAG_UNKNOWN_ATTRIBUTE,
                   xml_attribute_pos(reader->context, node, attribute->name, false),
                   "the attribute '%s' of <%s> is not known, and is not converted", attribute->name,
                   node->name);
    }
    if (node->text_length && !node->is_text_used)
        report(reader->context, DIAG_STRAY_TEXT, node->content, "<%s> has text, where AleriML has none",
               node->name);
    if (node->comments)
        *comments = comments_join(reader->arena, *comments, comments_copy(reader->arena, node->comments));
    for (XmlNode *child = node->children; child; child = child->next) {
        if (child->is_used || child->kind == XML_NODE_STRAY_TEXT)
            node_report_unused(reader, child, comments);
        else
            report(reader->context, DIAG_UNKNOWN_ELEMENT, child->pos,
                   "<%s> is not known inside <%s>, and is not converted", child->name, node->name);
    }
}
