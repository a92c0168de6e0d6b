#include "report/json_text.h"

#include <glib.h>
#include <stdbool.h>

json_t *jsontext_string(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static int append(const char *piece, size_t length, void *text)
{
    g_string_append_len(text, piece, (gssize)length);
    return 0;
}

char *jsontext_finish(json_t *value)
{
    GString *text = g_string_new(NULL);
    json_dump_callback(value, append, text, JSON_INDENT(2));
    json_decref(value);
    return g_string_free(g_string_append_c(text, '\n'), false);
}
