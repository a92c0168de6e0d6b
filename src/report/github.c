// The workflow commands that GitHub Actions turns into annotations, one to a line.
#include "report/document.h"

#include "base/text.h"
#include "report/plain.h"

#include <string.h>

// The runner decodes only these, so any other escape would show as it is.
static const char ESCAPED_IN_DATA[] = "%\r\n", ESCAPED_IN_PROPERTY[] = "%\r\n:,";

static void append_escaped(GString *out, const char *text, const char *escaped)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
        if (strchr(escaped, *c))
            g_string_append_printf(out, "%%%02X", (unsigned)*c);
        else
            g_string_append_unichar(out, steers_display(g_utf8_get_char(c)) ? '?' : g_utf8_get_char(c));
    }
}

static void append_annotation(GString *out, const A2cDiagnostic *finding)
{
    static const char *const commands[] = {
        [A2C_NOTE] = "notice", [A2C_WARNING] = "warning", [A2C_ERROR] = "error"};
    g_string_append_printf(out, "::%s ", commands[finding->severity]);
    if (finding->path) {
        g_string_append(out, "file=");
        append_escaped(out, finding->path, ESCAPED_IN_PROPERTY);
        g_string_append_c(out, ',');
    }
    if (finding->line)
        g_string_append_printf(out, "line=%u,col=%u,", finding->line, finding->column);
    g_string_append_printf(out, "title=%s::", finding->code);

    g_autoptr(GString) data = g_string_new(NULL);
    plain_append_text(data, finding->message);
    g_string_append_c(data, '\n');
    if (finding->related) {
        plain_append_place(data, finding->related);
        plain_append_text(data, finding->related->message);
        g_string_append_c(data, '\n');
    }
    plain_append_text(data, finding->help);
    append_escaped(out, data->str, ESCAPED_IN_DATA);
    g_string_append_c(out, '\n');
}

static void *start(const char *command G_GNUC_UNUSED)
{
    return g_string_new(NULL);
}

static void add(void *document, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->finding_count; i++)
        append_annotation(document, &outcome->findings[i]);
}

static char *finish(void *document, A2cStatus status G_GNUC_UNUSED)
{
    return g_string_free(document, false);
}

const DocumentFormat github_format = {start, add, finish};
