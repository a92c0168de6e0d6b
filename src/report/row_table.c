#include "report/row_table.h"

#include "events/write.h"
#include "interp/value_text.h"
#include "report/plain.h"

// A longer cell pushes only its own row aside.
enum { WIDEST_COLUMN = 60, HEADER = -1 };

typedef struct Grid {
    const Rows *rows;
    uint32_t column_count; // with that of the opcodes
    size_t *widths;
    GString *raw, *cell;
} Grid;

static const Column *column_at(const Grid *grid, uint32_t place)
{
    return place < grid->rows->has_opcodes
               ? NULL
               : &grid->rows->schema->columns.items[place - grid->rows->has_opcodes];
}

// Puts a cell's text in `grid->cell`, and returns its width on a terminal.
static size_t spell(Grid *grid, int64_t line, uint32_t place)
{
    const Column *column = column_at(grid, place);
    const Row *row = line == HEADER ? NULL : rows_at(grid->rows, (uint32_t)line);
    g_string_truncate(grid->raw, 0);
    if (!row)
        g_string_append(grid->raw, column ? column->name->text : "ESP_OPS");
    else if (!column)
        g_string_append_c(grid->raw, opcode_letter(row->opcode));
    else if (value_is_null(row->record->fields[place - grid->rows->has_opcodes]))
        g_string_append(grid->raw, "NULL");
    else
        value_append_text(grid->raw, row->record->fields[place - grid->rows->has_opcodes]);
    plain_append_text(g_string_truncate(grid->cell, 0), grid->raw->str);
    return plain_width(grid->cell->str);
}

static void repeat(GString *out, char c, size_t count)
{
    while (count--)
        g_string_append_c(out, c);
}

static void append_line(GString *out, Grid *grid, int64_t line)
{
    for (uint32_t place = 0; place < grid->column_count; place++) {
        const size_t width = spell(grid, line, place), room = MAX(grid->widths[place], width) - width;
        const bool is_number = column_at(grid, place) && type_is_number(column_at(grid, place)->type);
        repeat(out, ' ', (place ? 2 : 0) + (is_number ? room : 0));
        g_string_append(out, grid->cell->str);
        repeat(out, ' ', is_number || place + 1 == grid->column_count ? 0 : room);
    }
    g_string_append_c(out, '\n');
}

void rows_append_table(GString *out, const char *title, const Rows *rows)
{
    const uint32_t count = rows->items->len, column_count = rows->schema->columns.count + rows->has_opcodes;
    g_autofree size_t *widths = g_new0(size_t, column_count);
    g_autoptr(GString) raw = g_string_new(NULL);
    g_autoptr(GString) cell = g_string_new(NULL);
    Grid grid = {rows, column_count, widths, raw, cell};
    for (int64_t line = HEADER; line < count; line++) {
        for (uint32_t place = 0; place < column_count; place++) {
            const size_t width = spell(&grid, line, place);
            widths[place] = CLAMP(width, widths[place], WIDEST_COLUMN);
        }
    }
    plain_append_text(out, title);
    g_string_append_printf(out, ": %u row%s\n", count, count == 1 ? "" : "s");
    append_line(out, &grid, HEADER);
    for (uint32_t place = 0; place < column_count; place++) {
        repeat(out, ' ', place ? 2 : 0);
        repeat(out, '-', widths[place]);
    }
    g_string_append_c(out, '\n');
    for (uint32_t line = 0; line < count; line++)
        append_line(out, &grid, line);
}
