// XML values. Each is well-formed content, held as its text.
#include "interp/functions.h"

#include "interp/value_text.h"

#include <libxml/parser.h>

// Inside an element there can be no DOCTYPE, and so no entity that expands or that names a file.
static bool is_content(Characters text)
{
    if (!g_utf8_validate_len(text.start, characters_size(text), NULL))
        return false;
    g_autofree char *document = g_strconcat("<content>", text.start, "</content>", NULL);
    xmlDoc *parsed = xmlReadMemory(document, (int)strlen(document), NULL, "UTF-8",
                                   XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    const bool is_parsed = parsed != NULL;
    xmlFreeDoc(parsed);
    return is_parsed;
}

static Value parse(const Call *call)
{
    Characters text = call_text(call, 0);
    const char *declaration_end = g_str_has_prefix(text.start, "<?xml ") ? strstr(text.start, "?>") : NULL;
    if (declaration_end)
        text.start = declaration_end + strlen("?>");
    if (call_spend(call, characters_size(text)) && is_content(text))
        return call_string(call, text.start, characters_size(text));
    return call_is(call, FN_TO_XML) ? NULL_VALUE
                                    : CALL_FAIL(call, "'%.80s' is not well-formed XML", text.start);
}

// GLib's escaping leaves line ends for a parser to turn into blanks, and lets forbidden characters through.
static bool append_escaped(GString *out, const GString *text)
{
    static const char special[] = "&<>\"\t\n\r";
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;", "&#13;"};
    if (!g_utf8_validate_len(text->str, text->len, NULL))
        return false;
    for (const char *c = text->str; *c; c = g_utf8_next_char(c)) {
        const char *found = strchr(special, *c);
        const gunichar character = g_utf8_get_char(c);
        if (found)
            g_string_append(out, escapes[found - special]);
        else if (character < ' ' || character == 0xFFFE || character == 0xFFFF)
            return false;
        else
            g_string_append_unichar(out, character);
    }
    return true;
}

static const char *label_at(const Expr *call, uint32_t index)
{
    return call->operands[index]->path.name->text;
}

// The text that goes in a start tag. A null leaves its attribute out.
static Value attributes(const Call *call)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < call->count && out->len <= LIMIT_STRING_BYTES; i++) {
        if (value_is_null(call->arguments[i]))
            continue;
        value_append_text(g_string_truncate(text, 0), call->arguments[i]);
        g_string_append_printf(out, " %s=\"", label_at(call->expr, i));
        if (!append_escaped(out, text))
            return CALL_FAIL(call, "the attribute '%s' has a character that XML can't hold",
                             label_at(call->expr, i));
        g_string_append_c(out, '"');
    }
    return call_string(call, out->str, out->len);
}

static Value element(const Call *call)
{
    g_autoptr(GString) out = g_string_new("<");
    g_string_append(out, label_at(call->expr, 0));
    uint32_t i = 1;
    if (i < call->count && expr_is_call_of(call->expr->operands[i], FN_XMLATTRIBUTES))
        value_append_text(out, call->arguments[i++]);
    const size_t tag_end = g_string_append_c(out, '>')->len;
    for (; i < call->count && out->len <= LIMIT_STRING_BYTES; i++)
        value_append_text(out, call->arguments[i]);
    if (out->len == tag_end)
        g_string_insert_c(out, (gssize)tag_end - 1, '/');
    else
        g_string_append_printf(out, "</%s>", label_at(call->expr, 0));
    return call_string(call, out->str, out->len);
}

static bool is_xml_name(const char *name)
{
    return xmlValidateName((const xmlChar *)name, 0) == 0;
}

static const char *element_obstacle(Machine *machine G_GNUC_UNUSED, const Expr *call)
{
    for (uint32_t i = 2; i < call->count; i++)
        if (expr_is_call_of(call->operands[i], FN_XMLATTRIBUTES))
            return "xmlattributes() must come straight after the element's name";
    return !call->operands[0]->count && is_xml_name(label_at(call, 0))
               ? NULL
               : "xmlelement() needs an XML name first";
}

static const char *attributes_obstacle(Machine *machine G_GNUC_UNUSED, const Expr *call)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < call->count; i++)
        if (!call->operands[i]->count || !is_xml_name(label_at(call, i)) ||
            !g_hash_table_add(names, (void *)label_at(call, i)))
            return "xmlattributes() needs `value AS name` for each attribute, with an XML name of its own";
    return NULL;
}

const FunctionRow xml_functions[] = {
    {FN_XMLPARSE, parse},
    {FN_TO_XML, parse},
    {FN_XMLCONCAT, call_concatenate},
    {FN_XMLELEMENT, element, element_obstacle},
    {FN_XMLATTRIBUTES, attributes, attributes_obstacle},
    {0},
};
