#include "aleri/xml_error.h"

#include "base/diagnostic.h"
#include "base/secret.h"

bool xml_error_matters(const xmlError *error)
{
    // Under a DOCTYPE an unknown entity is not fatal to libxml2, which drops it: 1&x;2 would read as 12.
    return error->level == XML_ERR_FATAL || error->code == XML_WAR_UNDECLARED_ENTITY;
}

// The tag of an element that starts in the middle of text, as <y> does in x<y>z; or null.
static const char *tag_within_text(const SourceFile *file, const XmlNode *node)
{
    const char *tag = file->text + (node->pos - file->start), *c = tag;
    while (c > file->text && g_ascii_isspace(c[-1]))
        c--;
    return c > file->text && c[-1] != '>' ? tag : NULL;
}

// The '<' or '&' that libxml2 took for markup although it was meant as text, or null.
static const char *unescaped_sign(const xmlError *error, const XmlErrorPlace *place)
{
    const char *text = place->file->text, *c = text + place->offset;
    if (error->code == XML_ERR_LT_IN_ATTRIBUTE)
        return *c == '<' ? c : NULL;
    if (error->code == XML_ERR_TAG_NAME_MISMATCH)
        return place->open ? tag_within_text(place->file, place->open) : NULL;
    while (c > text && c[-1] != '<' && c[-1] != '&')
        c--;
    if (c-- == text)
        return NULL;
    switch (error->code) {
    case XML_ERR_INVALID_DEC_CHARREF:
    case XML_ERR_INVALID_HEX_CHARREF:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING: return *c == '&' ? c : NULL;
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ATTRIBUTE_WITHOUT_VALUE:
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
    case XML_ERR_SPACE_REQUIRED:
    case XML_ERR_GT_REQUIRED: return *c == '&' || (place->is_in_text && c[1] != '/') ? c : NULL;
    default: return NULL;
    }
}

static void report_unbalanced(Context *context, const XmlErrorPlace *place)
{
    const SourceFile *file = place->file;
    if (place->open) {
        report(context, DIAG_XML, place->open->pos, "<%s> is never closed", place->open->name);
        return;
    }
    const char *tag = memrchr(file->text, '<', place->offset);
    report(context, DIAG_XML, file->start + (tag ? (Pos)(tag - file->text) : 0),
           "this end tag closes nothing");
}

static void report_error(Context *context, const xmlError *error, const XmlErrorPlace *place)
{
    const Pos pos = place->file->start + place->offset;
    const char *sign = unescaped_sign(error, place);
    if (sign) {
        Diagnostic *diagnostic =
            report(context, DIAG_XML, place->file->start + (Pos)(sign - place->file->text),
                   "'%c' must be escaped in XML", *sign);
        diagnostic_advise(context, diagnostic, "Write %s, or put the code in <![CDATA[ ... ]]>.",
                          *sign == '<' ? "&lt;" : "&amp;");
    } else if (error->code == XML_ERR_TAG_NAME_MISMATCH || error->code == XML_ERR_TAG_NOT_FINISHED) {
        report_unbalanced(context, place);
    } else if (error->code == XML_ERR_UNDECLARED_ENTITY || error->code == XML_WAR_UNDECLARED_ENTITY) {
        report(context, DIAG_XML, pos,
               "the reference that ends here is not one of &lt; &gt; &amp; &quot; &apos; and &#NUMBER;");
    } else if (error->code == XML_ERR_MISPLACED_CDATA_END) {
        // libxml2 may still be at the start of the text.
        const char *here = place->file->text + place->offset, *end = strstr(here, "]]>");
        diagnostic_advise(
            context,
            report(context, DIAG_XML, pos + (end ? (Pos)(end - here) : 0), "']]>' must be escaped in XML"),
            "Write ]]&gt;, or put a blank before the '>'.");
    } else if (error->code == XML_ERR_DOCUMENT_EMPTY) {
        report(context, DIAG_XML, pos,
               place->offset < place->file->length ? "the file is not XML" : "the file has no elements");
    } else {
        // After its first line, a message quotes the file, which could show a password.
        g_autofree char *message = g_strndup(error->message, strcspn(error->message, "\n"));
        report(context, DIAG_XML, pos, "the XML is not well formed: %s", g_strchomp(message));
    }
}

static bool touches_secret(const SourceFile *file, Pos pos)
{
    const uint32_t offset = MIN(pos - file->start, file->length);
    const char *start = file->text + offset - (offset > 0), *end = file->text + MIN(offset + 1, file->length);
    g_autofree char *hidden = secret_quote(file->text, start, end, NULL);
    return strncmp(hidden, start, (size_t)(end - start)) != 0;
}

void xml_error_report(Context *context, const xmlError *error, const XmlErrorPlace *place)
{
    report_error(context, error, place);
    // What the message names as a tag or an attribute may be a part of a password.
    Diagnostic *diagnostic = ARRAY_LAST(context->diagnostics);
    if (touches_secret(place->file, diagnostic->pos)) {
        diagnostic->message = "the XML is not well formed, in or beside a password";
        diagnostic_advise(context, diagnostic,
                          "Put it in quotes, and write &amp; &lt; and &quot; for & < and \".");
    }
}
