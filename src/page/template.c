#include "page/template.h"

#include "page/assets.h"

#include <stdbool.h>

typedef struct Scope {
    const json_t *item;
    const struct Scope *outer;
} Scope;

static const char *template_named(const char *name, size_t length)
{
    static const struct {
        const char *name, *text;
    } files[] = {
        {"files", ASSET_FILES_HTML},     {"finding", ASSET_FINDING_HTML}, {"fold", ASSET_FOLD_HTML},
        {"listing", ASSET_LISTING_HTML}, {"model", ASSET_MODEL_HTML},     {"options", ASSET_OPTIONS_HTML},
        {"page", ASSET_PAGE_HTML},       {"parts", ASSET_PARTS_HTML},     {"picture", ASSET_PICTURE_HTML},
        {"remarks", ASSET_REMARKS_HTML}, {"tally", ASSET_TALLY_HTML}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (strlen(files[i].name) == length && memcmp(files[i].name, name, length) == 0)
            return files[i].text;
    g_error("there is no template '%.*s'", (int)length, name);
}

// The name ends at its tag's brace.
static const json_t *look_up(const Scope *scope, const char *name)
{
    if (*name == '.')
        return scope->item;
    size_t length = strcspn(name, ".}");
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = json_object_getn(scope->item, name, length);
    while (name[length] == '.') {
        name += length + 1;
        length = strcspn(name, ".}");
        value = json_object_getn(value, name, length);
    }
    return value;
}

static bool is_given(const json_t *value)
{
    return json_is_true(value) || json_is_object(value) || json_array_size(value) ||
           json_string_length(value) || json_number_value(value) != 0;
}

static void append_escaped(GString *out, const char *text, size_t length)
{
    g_autofree char *escaped = g_markup_escape_text(text, (gssize)length);
    g_string_append(out, escaped);
}

static void append_value(GString *out, const json_t *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_string(value))
        append_escaped(out, json_string_value(value), json_string_length(value));
    else if (json_is_number(value))
        g_string_append(out, g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value)));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "yes" : "no");
    for (size_t i = 0; i < json_array_size(value); i++)
        append_value(g_string_append(out, i ? ", " : ""), json_array_get(value, i));
}

static void append_lines(GString *out, const char *text)
{
    for (const char *end; text; text = *end ? end + 1 : NULL) {
        end = strchrnul(text, '\n');
        append_escaped(g_string_append(out, "<li>"), text, (size_t)(end - text));
        g_string_append(out, "</li>");
    }
}

static void append_words(GString *out, const json_t *value)
{
    const size_t start = out->len;
    append_value(out, value);
    g_strdelimit(out->str + start, "-", ' ');
}

// Returns the place after the tag that closes the section in which `text` lies.
static const char *skip_section(const char *text)
{
    for (unsigned depth = 1; depth; text = strchr(text, '}') + 2) {
        text = strstr(text, "{{") + 2;
        depth += (strchr("#?^", *text) != NULL) - (*text == '/');
    }
    return text;
}

static const char *fill(GString *out, const char *text, const Scope *scope);

static const char *fill_section(GString *out, char sign, const json_t *value, const char *body,
                                const Scope *scope)
{
    if (is_given(value) == (sign == '^'))
        return skip_section(body);
    if (sign != '#')
        return fill(out, body, scope);
    const char *end = json_is_array(value) ? NULL : fill(out, body, &(Scope){value, scope});
    FOR_EACH_JSON (item, value)
        end = fill(out, body, &(Scope){item, scope});
    return end;
}

// Goes to the end of the text, or past the tag that closes its section, and returns that place.
static const char *fill(GString *out, const char *text, const Scope *scope)
{
    for (const char *tag; (tag = strstr(text, "{{"));) {
        g_string_append_len(out, text, tag - text);
        const char sign = tag[2], *name = tag + 3, *end = strchr(name, '}');
        text = end + 2;
        switch (sign) {
        case '/': return text;
        case '#':
        case '?':
        case '^': text = fill_section(out, sign, look_up(scope, name), text, scope); break;
        case '>': fill(out, template_named(name, (size_t)(end - name)), scope); break;
        case '&': g_string_append(out, json_string_value(look_up(scope, name))); break;
        case '=': append_lines(out, json_string_value(look_up(scope, name))); break;
        case '~': append_words(out, look_up(scope, name)); break;
        case '%': g_string_append(out, json_integer_value(look_up(scope, name)) == 1 ? "" : "s"); break;
        default: append_value(out, look_up(scope, name - 1));
        }
    }
    g_string_append(out, text);
    return NULL;
}

json_t *template_fill(const char *name, json_t *view)
{
    g_autoptr(GString) out = g_string_new(NULL);
    fill(out, template_named(name, strlen(name)), &(Scope){view});
    json_decref(view);
    return json_stringn_nocheck(out->str, out->len);
}
