// Rows as a table for people.
#ifndef REPORT_ROW_TABLE_H
#define REPORT_ROW_TABLE_H

#include "events/rows.h"

// A title with the number of rows, then aligned columns.
void rows_append_table(GString *out, const char *title, const Rows *rows);

#endif
