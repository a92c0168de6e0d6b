// A query that stands outside any project: in `eval`, `--query` or `--checks`.
#ifndef IR_SQL_H
#define IR_SQL_H

#include "ir/project.h"

typedef struct Query {
    Select select; // has one source or none; after sema, `grouping` is set wherever there is an aggregate
    Exprs cells;   // of FROM VALUES, row by row; the source's element then stands for them
    ARRAY(Ordering) order;
    Expr *expected;       // after EXPECT, or null
    const Schema *schema; // set by sema: the columns that it gives
} Query;
typedef ARRAY(Query *) Queries;

// The element whose rows it needs to be given, or null.
static inline const Element *query_element(const Query *query)
{
    return query->select.sources.count && !query->cells.count ? query->select.sources.items[0].element : NULL;
}

#endif
