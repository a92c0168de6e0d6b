// Queries over rows that are at rest: a project's final windows, a script's tables, or VALUES.
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "base/text.h"
#include "ccl/reader.h"
#include "events/rows.h"
#include "ir/sql.h"
#include "query/snippet.h"

// read.c

// Reads queries that are separated by `;`, and resolves them against a resolved project, which is not
// changed. After an error it gives none. To run them on another project, read them again.
Queries queries_read(Context *context, const SourceFile *file, const Project *project);

// Whether the engine must give rows their ROWID and time for it.
bool query_reads_stamps(const Query *query);

// One query, unresolved.
Query *parse_query(CclReader *reader);

// VALUES and its rows. Without a `width`, that is the first row's.
Exprs parse_values(Parser *parser, uint32_t *width);

// run.c: the rows of a result must be finished before the sandbox.

// Runs a query on the rows of its element, or on null if it has none. False, with no rows, after a finding.
bool query_run(Sandbox *sandbox, const Query *query, const Rows *source, Rows *result);

// The same on an engine's final rows. An engine keeps none for a stream, so `emitted` must then give them.
bool query_run_over(Sandbox *sandbox, const Query *query, const Engine *engine, const Rows *emitted,
                    Rows *result);

// A query that takes its rows one at a time. Null, with a finding, if it can't be run here.
typedef struct Plan Plan;
Plan *plan_new(Sandbox *sandbox, const Query *query);
void plan_finish(Plan *plan);

// A fault is left in the machine.
void plan_feed(Plan *plan, const Record *row);

// The rows given since the last call: one for each row fed, or for each group that those have changed.
Rows plan_flush(Plan *plan);

// expect.c

// A result as one value: the value of its one cell; or else a list of its rows, each a list of values unless
// there is only one column. The machine holds it.
Value result_as_value(Machine *machine, const Rows *result);

// The same but for their types: 1 is like 1.0, and an instant is like a string that spells it.
// Floats may differ by the tolerance, as a part of the larger or absolutely.
bool values_are_alike(Value a, Value b, double tolerance);

// Whether the result is like the value after EXPECT, if there is one. If not, it is reported, with no data.
bool query_check_expectation(Sandbox *sandbox, const Query *query, const Rows *result);

// script.c

bool parser_at_script(const Parser *parser);

// Runs statements up to the end or the first error, and appends the rows that its queries give.
void script_run(Sandbox *sandbox, CclReader *reader, Text *out);

#endif
