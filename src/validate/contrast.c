#include "validate/contrast.h"

#include "interp/value_text.h"
#include "report/plain.h"
#include "validate/compare.h"

enum { WIDEST_CELL = 40 };

static bool differs_in(const Contrast *contrast, uint32_t column)
{
    return contrast->rows[0] && contrast->rows[1] &&
           !(contrast->is_ignored && contrast->is_ignored[column]) &&
           !values_agree(contrast->rows[0][column], contrast->rows[1][column], contrast->tolerance);
}

uint32_t contrast_first_column(const Contrast *contrast)
{
    for (uint32_t i = 0; i < contrast->schema->columns.count; i++)
        if (differs_in(contrast, i))
            return i;
    return NOT_FOUND;
}

static void append_key(GString *out, const Contrast *contrast)
{
    const Value *row = contrast->rows[!contrast->rows[0]];
    for (uint32_t i = 0; contrast->shows_values && contrast->is_keyed && i < contrast->schema->key.count;
         i++) {
        const uint32_t column = contrast->schema->key.items[i];
        g_string_append_printf(out, "%s%s=", i ? ", " : " with ",
                               contrast->schema->columns.items[column].name->text);
        value_append_json(out, row[column]);
    }
}

static void append_columns(GString *out, const Contrast *contrast)
{
    const uint32_t first = contrast_first_column(contrast);
    g_string_append_printf(out, "'%s' of a row", contrast->schema->columns.items[first].name->text);
    append_key(out, contrast);
    for (unsigned side = 0; side < 2; side++) {
        g_string_append(out, side ? " and " : " is ");
        if (contrast->shows_values)
            value_append_json(out, contrast->rows[side][first]);
        else
            g_string_append(out, side ? "another" : "one value");
        g_string_append_printf(out, " in %s", contrast->owners[side]);
    }
    const char *separator = "; also different: ";
    for (uint32_t i = first + 1; i < contrast->schema->columns.count; i++) {
        if (differs_in(contrast, i)) {
            g_string_append_printf(out, "%s'%s'", separator, contrast->schema->columns.items[i].name->text);
            separator = ", ";
        }
    }
}

const char *contrast_describe(Arena *arena, const Contrast *contrast)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (contrast->rows[0] && contrast->rows[1]) {
        append_columns(text, contrast);
    } else {
        g_string_append_printf(text, "%s has a row", contrast->owners[!contrast->rows[0]]);
        append_key(text, contrast);
        g_string_append_printf(text, " that %s lacks", contrast->owners[!!contrast->rows[0]]);
    }
    return arena_string(arena, text->str, text->len);
}

// Line 0 is the heading, and place 0 has the columns' names.
static void spell(GString *cell, const Contrast *contrast, uint32_t line, unsigned place)
{
    g_autoptr(GString) raw = g_string_new(NULL);
    if (!line)
        g_string_append(raw, place ? contrast->owners[place - 1] : "");
    else if (!place)
        g_string_append(raw, contrast->schema->columns.items[line - 1].name->text);
    else if (contrast->rows[place - 1])
        value_append_json(raw, contrast->rows[place - 1][line - 1]);
    else
        g_string_append(raw, line == 1 ? "(no row)" : "");
    plain_append_text(g_string_truncate(cell, 0), raw->str);
}

void contrast_append_table(GString *out, const Contrast *contrast)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    long widths[3] = {0};
    for (uint32_t line = 0; line <= contrast->schema->columns.count; line++) {
        for (unsigned place = 0; place < G_N_ELEMENTS(widths); place++) {
            spell(cell, contrast, line, place);
            widths[place] = CLAMP(g_utf8_strlen(cell->str, -1), widths[place], WIDEST_CELL);
        }
    }
    for (uint32_t line = 0; line <= contrast->schema->columns.count; line++) {
        g_string_append(out, line && differs_in(contrast, line - 1) ? "  * " : "    ");
        for (unsigned place = 0; place < G_N_ELEMENTS(widths); place++) {
            spell(cell, contrast, line, place);
            g_string_append_printf(out, "%s%*s", cell->str,
                                   (int)MAX(widths[place] - g_utf8_strlen(cell->str, -1), 0) + 2, "");
        }
        g_string_append_c(g_string_truncate(out, strlen(g_strchomp(out->str))), '\n');
    }
}
