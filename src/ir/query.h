// Queries. Every relational Aleri stream is read as one, so that later stages know a single form.
#ifndef IR_QUERY_H
#define IR_QUERY_H

#include "ir/stmt.h"

typedef struct Element Element;

typedef enum KeepKind { KEEP_ALL, KEEP_ROWS, KEEP_TIME } KeepKind;

typedef struct Keep {
    KeepKind kind;
    bool is_every; // empties the whole window at once
    Pos pos;
    Expr *amount, *slack;
    NameRefs per;
} Keep;

// One input of a query or a Flex.
typedef struct Source {
    const Name *name, *alias;
    Element *element; // set by sema; null if it is not to be found
    Keep *keep;
    Pos pos;
    bool is_optional; // set by sema: an outer join or a pattern may give a row without it
    bool is_negated;  // set by sema: a pattern asks for this event's absence
    bool is_dynamic;  // asks for a secondary index
} Source;
typedef ARRAY(Source) Sources;

typedef struct Item {
    Expr *expr;
    const Name *name; // null where CCL gives none
    const Comment *comments;
    Pos pos;
    bool is_key; // Aleri marks keys here
} Item;
typedef ARRAY(Item) Items;

typedef struct Equality {
    Expr *left, *right;
} Equality;
typedef ARRAY(Equality) Equalities;

typedef enum JoinKind { JOIN_INNER, JOIN_LEFT, JOIN_RIGHT, JOIN_FULL } JoinKind;

// Joins the sources [first, middle) to the sources [middle, end). A side of several sources is the result
// of an earlier join of the list.
typedef struct Join {
    JoinKind kind;
    Pos pos;
    bool is_comma; // written as a comma; sema takes `on` from WHERE, which keeps those tests
    uint32_t first, middle, end;
    Equalities on; // after sema, each is a column of the left side and one of the right, under any casts
} Join;
typedef ARRAY(Join) Joins;

typedef struct Ordering {
    Expr *expr;
    bool is_descending;
} Ordering;

typedef struct Grouping {
    Pos pos;
    Exprs by;
    Expr *filter, *having;
    ARRAY(Ordering) order;
} Grouping;

typedef enum PatternKind {
    PATTERN_EVENT,
    PATTERN_NOT,
    PATTERN_AND,
    PATTERN_OR,
    PATTERN_SEQUENCE
} PatternKind;

typedef struct Pattern {
    PatternKind kind;
    NameRef event; // its index is that of the source
    ARRAY(struct Pattern *) parts;
} Pattern;

typedef struct Matching {
    Pos pos;
    Expr *within;
    Pattern *pattern;
    Equalities on; // a column or an event's opcode, and a column or a constant
} Matching;

typedef struct Select {
    Pos pos;
    bool copies_all; // set by sema: the list is `*` over one source, and is left unexpanded
    Items items;     // after sema there is otherwise one for each column, in the schema's order
    Sources sources;
    Joins joins; // inner ones first
    Expr *where;
    Grouping *grouping;
    Matching *matching;
} Select;
typedef ARRAY(Select) Selects;

// The name by which expressions know a source.
static inline const Name *source_label(const Source *source)
{
    return source->alias ? source->alias : source->name;
}

// The first source of that name, or null.
const Source *sources_find(const Sources *sources, const Name *name);

// Null where the source, or its schema, is unknown.
const Schema *source_schema(const Source *source);

// A column of one of the sources, as an expression.
Expr *sources_column(Arena *arena, const Sources *sources, Pos pos, uint32_t source, uint32_t index);

// `SELECT * FROM element`, resolved.
Select select_all_from(Arena *arena, Pos pos, Element *element);

// One item for each column, also where the list is an unexpanded `*`.
Items select_items(Arena *arena, const Select *select);

// The columns that typed items give.
const Schema *schema_of_items(Arena *arena, const Items *items);

// Replaces each expression of the query but those of its joins and its pattern. The lists become its own.
void select_rewrite(Arena *arena, Select *select, const StmtRewriter *rewriter);

static inline bool join_keeps_left(JoinKind kind)
{
    return kind == JOIN_LEFT || kind == JOIN_FULL;
}

static inline bool join_keeps_right(JoinKind kind)
{
    return kind == JOIN_RIGHT || kind == JOIN_FULL;
}

const char *join_kind_name(JoinKind kind);

#endif
