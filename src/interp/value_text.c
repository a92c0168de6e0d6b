// Printing values.
#include "interp/value_text.h"

#include "interp/civil.h"
#include "interp/dict.h"

#include <math.h>

// No library here has a shortest form, so lengths are tried until one reads back.
static void append_float(GString *out, double real)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isfinite(real)) {
        g_string_append(out, isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], real), NULL) == real)
            break;
    g_string_append(out, text);
}

void exact_append_text(GString *out, Exact exact)
{
    char text[48], *first = text + sizeof text;
    Int128 rest = exact.units;
    for (unsigned digits = 0; rest || digits <= exact.scale; digits++, rest /= 10) {
        if (digits && digits == exact.scale)
            *--first = '.';
        *--first = (char)('0' + abs((int)(rest % 10)));
    }
    if (exact.units < 0)
        *--first = '-';
    g_string_append_len(out, first, text + sizeof text - first);
}

// One that is too far off for a calendar is written as its count.
static void append_instant(GString *out, Value value)
{
    Civil civil;
    if (!civil_split(microseconds_of(value), &civil)) {
        exact_append_text(out, exact_of(value));
        return;
    }
    const int64_t *parts = civil.parts;
    if (value.kind != TYPE_TIME)
        g_string_append_printf(out, "%04d-%02d-%02dT", (int)parts[PART_YEAR], (int)parts[PART_MONTH],
                               (int)parts[PART_DAY]);
    g_string_append_printf(out, "%02d:%02d:%02d", (int)parts[PART_HOUR], (int)parts[PART_MINUTE],
                           (int)parts[PART_SECOND]);
    if (parts[PART_MICROSECOND] && value.kind == TYPE_TIMESTAMP)
        g_string_append_printf(out, ".%03d", (int)parts[PART_MILLISECOND]);
    else if (parts[PART_MICROSECOND])
        g_string_append_printf(out, ".%06d", (int)parts[PART_MICROSECOND]);
}

static bool is_time(Value value)
{
    return kind_is_instant(value.kind) || value.kind == TYPE_TIME;
}

void value_append_text(GString *out, Value value)
{
    if (value.kind == TYPE_STRING || value.kind == TYPE_XML) {
        g_string_append_len(out, value.string->text, value.string->length);
    } else if (value.kind == TYPE_BINARY) {
        for (uint32_t i = 0; i < value.string->length; i++)
            g_string_append_printf(out, "%02X", (unsigned char)value.string->text[i]);
    } else if (is_time(value)) {
        append_instant(out, value);
    } else if (!value_is_null(value)) {
        value_append_json(out, value);
    }
}

static void append_quoted(GString *out, const char *text, size_t length)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    g_string_append_c(out, '"');
    for (const char *c = text; c < text + length; c++) {
        const char *escape = *c ? strchr(special, *c) : NULL;
        if (escape)
            g_string_append_printf(out, "\\%c", letters[escape - special]);
        else if (g_ascii_iscntrl(*c))
            g_string_append_printf(out, "\\u%04x", *c);
        else
            g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}

static void append_entry(GString *out, Value key, Value value)
{
    if (out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    value_append_json(out, key);
    g_string_append_c(out, ':');
    value_append_json(out, value);
}

static void append_dict(GString *out, const Dict *dict)
{
    g_string_append_c(out, '{');
    FOR_DICT (entry, dict)
        if (!value_is_null(entry->key))
            append_entry(out, entry->key, entry->value);
    if (dict_find(dict, NULL_VALUE))
        append_entry(out, NULL_VALUE, *dict_find(dict, NULL_VALUE));
    g_string_append_c(out, '}');
}

static void append_items(GString *out, const Value *items, uint32_t count)
{
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < count; i++) {
        g_string_append(out, i ? "," : "");
        value_append_json(out, items[i]);
    }
    g_string_append_c(out, ']');
}

void value_append_json(GString *out, Value value)
{
    if (value_is_null(value) || value.kind >= TYPE_STREAM) {
        g_string_append(out, "null");
    } else if (value.kind == TYPE_BOOLEAN) {
        g_string_append(out, value.integer ? "true" : "false");
    } else if (value.kind == TYPE_FLOAT) {
        append_float(out, value.real);
    } else if (value.kind <= TYPE_DECIMAL || value.kind == TYPE_INTERVAL) {
        exact_append_text(out, exact_of(value));
    } else if (value.kind == TYPE_MAP || value.kind == TYPE_DICTIONARY) {
        append_dict(out, value.dict);
    } else if (value.kind == TYPE_RECORD) {
        append_items(out, value.record->fields, value.record->pool->width);
    } else if (value.kind == TYPE_LIST || value.kind == TYPE_VECTOR) {
        append_items(out, value.list->items, value.list->count);
    } else {
        g_autoptr(GString) text = g_string_new(NULL);
        value_append_text(text, value);
        append_quoted(out, text->str, text->len);
    }
}
