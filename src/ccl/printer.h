// What the files of the CCL printer share.
#ifndef CCL_PRINTER_H
#define CCL_PRINTER_H

#include "base/text.h"
#include "ir/ccl.h"

typedef struct Printer {
    Text *out;
    const Project *project;
    const Sources *sources; // that columns and a Flex's variables belong to
    size_t line_start;
    uint32_t indent;
    bool is_continuation; // `out` will follow other text
    bool is_flat;         // trying whether something fits on the line
    bool is_canonical;    // for comparing: expressions that mean the same get the same text, which is not CCL
} Printer;

// layout.c
G_ALWAYS_INLINE static inline void put(Printer *printer, const char *text)
{
    text_append(printer->out, text, strlen(text));
}

void put_integer(Printer *printer, int64_t value);
void put_string(Printer *printer, const char *text);
void put_name(Printer *printer, const Name *name);
void put_name_with_suffix(Printer *printer, const Name *name, const char *suffix);
void put_names(Printer *printer, const NameRefs *names); // in parentheses
void new_line(Printer *printer);
void blank_line(Printer *printer);

// Text on one line, with nothing in it that could end a line or a comment.
void put_inert(Printer *printer, const char *text);

// The comments that stand before something, each followed by a new line; and those after it on its line.
void put_leading_comments(Printer *printer, const Comment *comments);
void put_trailing_comments(Printer *printer, const Comment *comments);

// Comments with nothing after them, each on a new line.
void put_closing_comments(Printer *printer, const Comment *comments);

// Prints a thing on the line if it fits there, and otherwise in its broken form.
typedef void PrintForm(Printer *printer, const void *thing, bool is_broken);
void print_fitting(Printer *printer, PrintForm *form, const void *thing);

// Items with commas between: on the line if they fit and have no comments, and otherwise one a line.
typedef struct List {
    const void *items;
    uint32_t count;
    size_t size;
    void (*print)(Printer *printer, const void *item);
    const Comment *(*comments)(const void *item); // optional
    bool is_parenthesized;                        // if not, a blank goes before it
} List;
void print_list(Printer *printer, List list);

#define LIST_OF(array, ...) ((List){(array).items, (array).count, sizeof *(array).items, __VA_ARGS__})

// print_canonical.c
// What a source goes by: its label; or, in canonical text, the name of its element.
void put_source(Printer *printer, const Source *source);
// The same for a name that may be a source's label. False if it is printed as it is.
bool put_source_name(Printer *printer, const Name *name);
// Prints a literal by its value. False if it has no other spellings, and is left to the caller.
bool put_canonical_literal(Printer *printer, const Expr *literal);

// print_type.c
void print_type(Printer *printer, const Type *type);

// print_expr.c
void print_expr(Printer *printer, const Expr *expr);
void print_condition(Printer *printer, const Expr *expr); // breaks a long one at its ANDs or ORs
void print_fields(Printer *printer, const Expr *record, const char *separator);

// print_stmt.c
void print_stmt(Printer *printer, const Stmt *stmt);
void print_block(Printer *printer, const Stmt *block);
void print_declare(Printer *printer, const Stmt *block);
void print_signature(Printer *printer, const Function *function);

// print_query.c
void print_select(Printer *printer, const Select *select);
void print_source(Printer *printer, const void *source);
void print_pattern(Printer *printer, const Pattern *pattern);
void print_keep(Printer *printer, const Keep *keep);

// print_element.c
void print_columns(Printer *printer, const Schema *schema);
void print_element_kind(Printer *printer, const Element *element); // such as OUTPUT WINDOW
void print_element(Printer *printer, const Element *element);

// print_module.c
void print_named_schema(Printer *printer, const NamedSchema *schema);
void print_partition(Printer *printer, const Partition *partition); // on a new line, if there is one
void print_splitter(Printer *printer, const Splitter *splitter);
void print_module(Printer *printer, const Module *module);
void print_load(Printer *printer, const Load *load);
void print_predictor(Printer *printer, const Predictor *predictor);

// print.c
void print_properties(Printer *printer, const Properties *properties);
void print_commented_statement(Printer *printer, const Definition *definition);

#endif
