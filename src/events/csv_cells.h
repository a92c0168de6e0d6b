// One row of CSV as its cells, and the guard that keeps a cell from being a spreadsheet's formula.
#ifndef EVENTS_CSV_CELLS_H
#define EVENTS_CSV_CELLS_H

#include "base/source.h"
#include "base/text.h"

#include <csv.h>

typedef struct CsvCell {
    uint32_t offset, length;
    bool is_null;
} CsvCell;

// It points into itself, so it must not move.
typedef struct CsvRow {
    struct csv_parser parser;
    Arena arena;
    Text text;
    ARRAY(CsvCell) cells;
    uint32_t filled_count; // the cells that are not null
    bool is_complete;
} CsvRow;

void csv_row_init(CsvRow *row, char delimiter);
void csv_row_finish(CsvRow *row);
void csv_row_clear(CsvRow *row);

// Takes at most one line. Empty text is the end of the file. False for a quote out of place, or left open.
bool csv_row_feed(CsvRow *row, Bytes text);

// Without its guard. The data is null for a null, and past the last cell.
Bytes csv_row_cell(const CsvRow *row, uint32_t index);

// Appends text so that it reads back as it is: quoted if need be, and behind an apostrophe if a spreadsheet
// would take it for a formula.
void csv_append_text(GString *out, const char *text, size_t length);

#endif
