// Control totals: a count of rows and a sum of each numeric column, gathered with sum_map() and lined up for
// the two sides with combineByKey().
#ifndef VALIDATE_TOTALS_H
#define VALIDATE_TOTALS_H

#include "interp/machine.h"
#include "interp/table.h"

typedef struct Totals Totals;

Totals *totals_new(Arena *arena, const Schema *schema);
void totals_add(Totals *totals, const Record *row);
void totals_add_tables(Totals *const totals[2], const Table *const tables[2]);
void totals_free(Totals *totals); // takes null

// {"count(*)": [3, 3], "qty": [10, 10], ...}. The machine holds it.
Value totals_line_up(const Totals *model, const Totals *ccl, Machine *machine);

#endif
