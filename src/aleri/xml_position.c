// Positions that SAX2 doesn't give: they are found by reading the tag or the text again.
#include "aleri/xml.h"

static const char blanks[] = " \t\r\n";

Pos xml_attribute_pos(const Context *context, const XmlNode *node, const char *name, bool of_value)
{
    const char *tag = source_text_at(context, node->pos);
    const size_t length = strlen(name);
    for (const char *c = tag + strcspn(tag, " \t\r\n/>");;) {
        c += strspn(c, blanks);
        if (*c == '/' || *c == '>')
            return node->pos;
        const char *name_end = c + strcspn(c, " \t\r\n="), *quote = strpbrk(name_end, "\"'");
        const char *local = name_end - length;
        if (local >= c && (local == c || local[-1] == ':') && g_ascii_strncasecmp(local, name, length) == 0)
            return node->pos + (Pos)((of_value ? quote + 1 : c) - tag);
        c = strchr(quote + 1, *quote) + 1;
    }
}

// How many bytes of text a reference such as &lt; or &#xE9; stands for.
static uint32_t reference_length(const char *reference)
{
    if (reference[1] != '#')
        return 1;
    const bool is_hex = reference[2] == 'x';
    return (uint32_t)g_unichar_to_utf8(
        (gunichar)g_ascii_strtoull(reference + 2 + is_hex, NULL, is_hex ? 16 : 10), NULL);
}

// The end of the markup at `c` that gives no text, or `c` if there is none.
static const char *skip_markup(const char *c, bool *is_in_cdata)
{
    if (*is_in_cdata ? strncmp(c, "]]>", 3) == 0 : strncmp(c, "<![CDATA[", 9) == 0) {
        *is_in_cdata = !*is_in_cdata;
        return c + (*is_in_cdata ? 9 : 3);
    }
    if (*is_in_cdata || *c != '<')
        return c;
    return c[1] == '?' ? strstr(c, "?>") + 2 : strstr(c + 4, "-->") + 3;
}

Code xml_code(Context *context, const XmlNode *node, Anchor *plain)
{
    *plain = (Anchor){0, node->text_length ? node->content : node->pos};
    // Decoding never lengthens text, so the same length means the same text.
    if (!node->text_length || node->text_length == node->content_end - node->content)
        return (Code){node->text, plain, 1};

    ARRAY(Anchor) anchors = {0};
    ARRAY_PUSH(&context->arena, anchors, *plain);
    const char *start = source_text_at(context, node->content),
               *end = start + (node->content_end - node->content);
    uint32_t offset = 0;
    bool is_in_cdata = false;
    for (const char *c = start; c < end;) {
        const char *next = *c == '<' || *c == ']' ? skip_markup(c, &is_in_cdata) : c;
        if (next == c && *c == '&' && !is_in_cdata) {
            offset += reference_length(c);
            next = strchr(c, ';') + 1;
        } else if (next == c && c[0] == '\r' && c[1] == '\n') {
            next = c + 1;
        } else if (next == c) {
            const size_t length = 1 + strcspn(c + 1, "<]&\r");
            c += length;
            offset += (uint32_t)length;
            continue;
        }
        c = next;
        ARRAY_PUSH(&context->arena, anchors, (Anchor){offset, node->content + (Pos)(c - start)});
    }
    return (Code){node->text, anchors.items, anchors.count};
}
