// What the steps of a merge share. The generated statements are printed and read back, so that both sides are
// CCL as a reader gives it, under the names that the user sees.
#ifndef OVERRIDES_MERGE_H
#define OVERRIDES_MERGE_H

#include "overrides/overrides.h"

// A definition of the model, from which one or more statements were generated.
typedef struct Unit {
    const Definition *origin;
    struct Unit *location;     // of a connection
    uint32_t open_connections; // of a DataLocation: those that no override replaces
    ARRAY(Diagnostic *) findings;
    bool is_touched;  // any of its statements is replaced
    bool is_replaced; // the statement that is not a helper is
    bool keeps_helper;
    bool is_downstream; // of a replaced stream
} Unit;

typedef struct Statement Statement;
typedef ARRAY(Statement *) Statements;

struct Statement {
    Definition *printed; // what goes into the project
    Definition *parsed;  // the same, as read from text; a broken stand-in if there is no text
    Unit *unit;          // null for one that comes from nothing in the model
    Pos start;           // of a generated one's text
    Statement *replacement;
    const char *fingerprint; // an override's, as written, or null
    bool is_override, is_replacing, is_dropped, is_placed;
    Statements uses;
    uint32_t next_use, user_count;
};

typedef struct Merge {
    Context *context;
    Arena *arena;
    const Overrides *overrides;
    Project *project;
    GHashTable *units; // by their origins' positions
    Statements generated, written;
    const SourceFile *generated_file;
    Statements merged;
} Merge;

#define FINGERPRINT_LABEL "aleri-fingerprint:"

static inline Unit *unit_at(const Merge *merge, Pos pos)
{
    return g_hash_table_lookup(merge->units, GUINT_TO_POINTER(pos));
}

static inline bool is_helper(const Statement *statement)
{
    const Definition *definition = statement->printed;
    return !statement->is_override && statement->unit && definition->name != statement->unit->origin->name &&
           (definition->kind == DEFINITION_ELEMENT || definition->kind == DEFINITION_STORE);
}

// statements.c
typedef ARRAY(const Name *) Names;
Names names_defined(Arena *arena, const Definition *definition);
bool read_written(Merge *merge, const CclReadOptions *options); // false after a syntax error
void read_generated(Merge *merge, const CclReadOptions *options);
const char *describe_statement(Arena *arena, const Definition *definition);

// confirm.c: compares each override's fingerprint with the model.
void confirm_overrides(Merge *merge);

// order.c: fills in `merged`, without the helpers that nothing needs, and with each statement after all it
// uses.
void order_statements(Merge *merge);

// findings.c
void gather_units(Merge *merge);
void gather_findings(Merge *merge);
void withdraw_settled_findings(Merge *merge);
void relocate_findings(Merge *merge); // from the generated text to the model

#endif
