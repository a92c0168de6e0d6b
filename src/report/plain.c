#include "report/plain.h"

#include <string.h>

const char *severity_name(A2cSeverity severity)
{
    static const char *const names[] = {
        [A2C_NOTE] = "note", [A2C_WARNING] = "warning", [A2C_ERROR] = "error"};
    return names[severity];
}

size_t first_sentence_length(const char *text)
{
    const char *stop = strstr(text, ". ");
    return stop ? (size_t)(stop + 1 - text) : strlen(text);
}

static unsigned character_width(gunichar character)
{
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

size_t plain_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += character_width(g_utf8_get_char(text));
    return width;
}

// Control characters and direction marks are replaced one for one, so that the caret stays in its place.
static gunichar visible(gunichar character)
{
    if (character == '\t' || character == '\n' || character == '\r')
        return ' ';
    const GUnicodeType type = g_unichar_validate(character) ? g_unichar_type(character) : G_UNICODE_CONTROL;
    const bool is_hidden = type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
                           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
    return is_hidden ? 0xFFFD : character;
}

void plain_append_text(GString *out, const char *text)
{
    while (*text) {
        size_t plain = 0;
        while (text[plain] >= ' ' && text[plain] <= '~')
            plain++;
        g_string_append_len(out, text, (gssize)plain);
        if (!*(text += plain))
            return;
        const gunichar character = g_utf8_get_char_validated(text, -1); // a path may be any bytes
        g_string_append_unichar(out, visible(character));
        text = g_unichar_validate(character) ? g_utf8_next_char(text) : text + 1;
    }
}

static void append_caret(GString *out, const A2cDiagnostic *diagnostic)
{
    const char *c = diagnostic->excerpt;
    g_string_append(out, "    ");
    for (unsigned column = 1; column < diagnostic->excerpt_column && *c; column++, c = g_utf8_next_char(c)) {
        const gunichar character = *c & 0x80 ? visible(g_utf8_get_char(c)) : ' ';
        g_string_append_len(out, "  ", character == ' ' ? 1 : character_width(character));
    }
    g_string_append(out, "^\n");
}

void plain_append_place(GString *out, const A2cDiagnostic *diagnostic)
{
    plain_append_text(out, diagnostic->path ? diagnostic->path : "aleri2ccl");
    if (diagnostic->line)
        g_string_append_printf(out, ":%u:%u", diagnostic->line, diagnostic->column);
    g_string_append(out, ": ");
}

// `colour` may be null.
static void append_coloured(GString *out, const char *text, const char *colour)
{
    g_string_append(out, colour ? colour : "");
    plain_append_text(out, text);
    g_string_append(out, colour ? "\033[0m" : "");
}

static void append_excerpt(GString *out, const A2cDiagnostic *diagnostic, const char *colour)
{
    if (!diagnostic->excerpt || !*diagnostic->excerpt)
        return;
    g_string_append(out, "    ");
    append_coloured(out, diagnostic->excerpt, colour);
    g_string_append_c(out, '\n');
    append_caret(out, diagnostic);
}

void plain_append_diagnostic(GString *out, const A2cDiagnostic *diagnostic, bool has_colour)
{
    static const char *const colours[] = {
        [A2C_NOTE] = "\033[1;36m", [A2C_WARNING] = "\033[1;33m", [A2C_ERROR] = "\033[1;31m"};
    static const char green[] = "\033[32m", red[] = "\033[31m";
    const A2cDiagnostic *related = diagnostic->related;
    plain_append_place(out, diagnostic);
    g_string_append_printf(out, "%s%s:%s ", has_colour ? colours[diagnostic->severity] : "",
                           severity_name(diagnostic->severity), has_colour ? "\033[0m" : "");
    plain_append_text(out, diagnostic->message);
    g_string_append_printf(out, " [%s]\n", diagnostic->code);
    append_excerpt(out, diagnostic, has_colour && related ? green : NULL);
    if (related) {
        g_string_append(out, "  ");
        plain_append_place(out, related);
        plain_append_text(out, related->message);
        g_string_append_c(out, '\n');
        append_excerpt(out, related, has_colour ? red : NULL);
    }
    g_string_append(out, "    ");
    plain_append_text(out, diagnostic->help);
    g_string_append_c(out, '\n');
}
