// The tables and streams of a script. Both keep every row that they are given.
#ifndef QUERY_TABLE_H
#define QUERY_TABLE_H

#include "query/query.h"

typedef struct ScriptTable ScriptTable;

// Where an INSERT puts its values.
typedef struct Destination {
    ScriptTable *table;
    Indexes columns;
    Pos pos;
} Destination;

// An INSERT ... SELECT that reads a stream, and so takes each row that comes after it.
typedef struct Standing {
    Plan *plan;
    Destination destination;
} Standing;

struct ScriptTable {
    Element element;
    Rows rows;
    ARRAY(Standing) readers;
    bool is_busy; // passing a row on
};

// Adds a row, and passes it on to the standing queries. False after a finding about the row itself. A query
// that fails on it has a finding too, and drops it.
bool table_insert(Sandbox *sandbox, const Destination *destination, const Value *values, uint32_t depth);

#endif
