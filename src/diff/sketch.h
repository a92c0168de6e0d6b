// What the files of diff/ share. A definition's sketch is a run of parts, each a label and a canonical text.
// Equal sketches are the common case, so the list of parts is made only for those that are not.
#ifndef DIFF_SKETCH_H
#define DIFF_SKETCH_H

#include "base/source.h"
#include "ccl/printer.h"
#include "diff/diff.h"
#include "ir/connector.h"

// The parts of one sequence must keep their order.
typedef enum Sequence {
    SEQUENCE_NONE,
    SEQUENCE_COLUMNS,
    SEQUENCE_VALUES,
    SEQUENCE_GROUPS,
    SEQUENCE_COUNT
} Sequence;

typedef struct Part {
    size_t label, text; // offsets into the sketch, where each ends in a NUL
    Pos pos;
    Sequence sequence;
    bool is_implied; // another part is missing whenever this one is
    bool is_secret;
    bool is_full_join_key;
} Part;

// Where a statement starts, in the sketch and in the source.
typedef struct Mark {
    size_t offset;
    Pos pos;
} Mark;

typedef struct Sketch {
    Printer printer;
    Context *context;
    Arena *scratch;
    bool lists_parts; // and marks
    ARRAY(Part) parts;
    ARRAY(Mark) marks;
    Part unlisted;
    uint32_t branch; // of a union, from 1; or 0
} Sketch;

// One thing that is compared with its namesake.
typedef struct Entry {
    const char *name; // with those of the modules around it; or words for what has no name
    Pos pos;
    bool is_named;
    bool is_optional; // the other side may lack it
    const Project *project;
    const Definition *definition; // null for `globals`, and where the name says all
    size_t start, end;            // of its sketch
    const Stmts *globals;
} Entry;

struct Outline {
    Context *context;
    ARRAY(Entry) entries;
    Text text;
};

// sketch.c
Sketch sketch_for(Context *context, Arena *scratch, Text *out, const Project *project);

// Each starts a part, whose text is whatever is printed next. The result is valid until the next part.
Part *part(Sketch *sketch, Pos pos, const char *label);
Part *part_named(Sketch *sketch, Pos pos, const char *noun, const Name *name);
Part *part_numbered(Sketch *sketch, Pos pos, const char *noun, uint32_t index);

// These make no part for what is absent.
void part_of_expr(Sketch *sketch, const char *label, const Expr *expr);
void part_of_name(Sketch *sketch, const char *label, NameRef name);

void sketch_mark(Sketch *sketch, Pos pos);
void sketch_names(Sketch *sketch, const NameRefs *names);

// outline.c
void sketch_entry(Sketch *sketch, const Entry *entry);

// definition.c
void sketch_definition(Sketch *sketch, const Definition *definition);
void sketch_properties(Sketch *sketch, const Properties *properties, const Connector *known);

// element.c
void sketch_element(Sketch *sketch, const Element *element);
void sketch_columns(Sketch *sketch, const Schema *schema, bool is_written);
void sketch_partition(Sketch *sketch, const Partition *partition);

// query.c
void sketch_select(Sketch *sketch, const Select *select, const Element *owner); // a splitter's has no owner
void sketch_sources(Sketch *sketch, const Sources *sources);
void sketch_keep(Sketch *sketch, const Keep *keep);
bool is_whole_literal(const Expr *expr, int64_t value);

// code.c
void sketch_declarations(Sketch *sketch, const Stmts *blocks);
void sketch_body(Sketch *sketch, const Stmt *body);
void sketch_signature(Sketch *sketch, const Function *function);

#endif
