#include "report/json_text.h"

#include "base/text.h"
#include "report/plain.h"

#include <glib.h>
#include <stdbool.h>

json_t *jsontext_string(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *jsontext_position(unsigned number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *describe_related(const A2cDiagnostic *related)
{
    if (!related)
        return json_null();
    return json_pack("{so so so so so}", "message", jsontext_string(related->message), "path",
                     jsontext_string(related->path), "line", jsontext_position(related->line), "column",
                     jsontext_position(related->column), "excerpt", jsontext_string(related->excerpt));
}

json_t *jsontext_finding(const A2cDiagnostic *finding)
{
    return json_pack("{ss ss so so so so so so so so}", "severity", severity_name(finding->severity), "code",
                     finding->code, "message", jsontext_string(finding->message), "help",
                     jsontext_string(finding->help), "element", jsontext_string(finding->element), "path",
                     jsontext_string(finding->path), "line", jsontext_position(finding->line), "column",
                     jsontext_position(finding->column), "excerpt", jsontext_string(finding->excerpt),
                     "related", describe_related(finding->related));
}

void jsontext_add(json_t *object, const char *key, json_int_t amount)
{
    json_object_set_new(object, key, json_integer(jsontext_number(object, key) + amount));
}

json_t *jsontext_enter(json_t *set, json_t *value)
{
    char *key = json_dumps(value, JSON_COMPACT);
    if (!json_object_get(set, key))
        json_object_set(set, key, value);
    json_t *member = json_object_get(set, key);
    json_decref(value);
    free(key);
    return member;
}

json_t *jsontext_values(json_t *object)
{
    const char *key;
    json_t *value, *values = json_array();
    json_object_foreach (object, key, value) {
        json_array_append(values, value);
    }
    return values;
}

// Jansson escapes only ASCII's controls, and the others can steer a terminal too. A piece is whole
// characters.
static int append(const char *piece, size_t length, void *text)
{
    const char *end = piece + length;
    for (const char *c = piece; c < end; c = g_utf8_next_char(c)) {
        if (*c & 0x80 && steers_display(g_utf8_get_char(c))) {
            g_string_append_printf(g_string_append_len(text, piece, c - piece), "\\u%04X",
                                   g_utf8_get_char(c));
            piece = g_utf8_next_char(c);
        }
    }
    g_string_append_len(text, piece, end - piece);
    return 0;
}

char *jsontext_finish(json_t *value)
{
    GString *text = g_string_new(NULL);
    json_dump_callback(value, append, text, JSON_INDENT(2));
    json_decref(value);
    return g_string_free(g_string_append_c(text, '\n'), false);
}
