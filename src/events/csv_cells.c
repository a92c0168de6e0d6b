#include "events/csv_cells.h"

void csv_row_init(CsvRow *row, char delimiter)
{
    *row = (CsvRow){.text.arena = &row->arena};
    csv_init(&row->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    csv_set_blk_size(&row->parser, 1 << 16); // it grows by this much at a time
}

void csv_row_finish(CsvRow *row)
{
    csv_free(&row->parser);
    arena_finish(&row->arena);
}

void csv_row_clear(CsvRow *row)
{
    row->text.length = row->cells.count = row->filled_count = 0;
    row->is_complete = false;
}

static void on_cell(void *text, size_t length, void *data)
{
    CsvRow *row = data;
    ARRAY_PUSH(&row->arena, row->cells, (CsvCell){(uint32_t)row->text.length, (uint32_t)length, !text});
    if (!text)
        return;
    text_append(&row->text, text, length);
    row->text.data[row->text.length++] = '\0';
    row->filled_count++;
}

static void on_row(int terminator G_GNUC_UNUSED, void *data)
{
    ((CsvRow *)data)->is_complete = true;
}

bool csv_row_feed(CsvRow *row, Bytes text)
{
    return text.length ? csv_parse(&row->parser, text.data, text.length, on_cell, on_row, row) == text.length
                       : csv_fini(&row->parser, on_cell, on_row, row) == 0;
}

// Apostrophes before a formula count as part of it, so that adding one can always be undone.
static bool needs_guard(const char *text)
{
    text += strspn(text, "'");
    if (*text == '+' || *text == '-')
        return text[1 + strspn(text + 1, "0123456789.")] != '\0';
    return *text && strchr("=@\t\r", *text);
}

Bytes csv_row_cell(const CsvRow *row, uint32_t index)
{
    if (index >= row->cells.count || row->cells.items[index].is_null)
        return (Bytes){0};
    const CsvCell cell = row->cells.items[index];
    const char *text = row->text.data + cell.offset;
    const bool is_guarded = *text == '\'' && needs_guard(text);
    return (Bytes){text + is_guarded, cell.length - is_guarded};
}

void csv_append_text(GString *out, const char *text, size_t length)
{
    const bool is_quoted =
        !length || strcspn(text, ",;\t\"\r\n") < length || text[0] == ' ' || text[length - 1] == ' ';
    if (is_quoted)
        g_string_append_c(out, '"');
    if (needs_guard(text))
        g_string_append_c(out, '\'');
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, text[i]);
    }
    if (is_quoted)
        g_string_append_c(out, '"');
}
