// What the passes of migration share.
//
// Each stream is copied, and the passes then change the copy in turn. A pass may put helper elements before
// it; these are finished when they are made, so the passes that choose an element's inputs come first.
#ifndef MIGRATE_MIGRATION_H
#define MIGRATE_MIGRATION_H

#include "migrate/migrate.h"
#include "sema/store_loops.h"

typedef struct Migration {
    Context *context;
    Arena *arena;
    const Project *model;
    Project *project;
    const MigrateOptions *options;
    NameMap stores; // by their names in the model
    NameMap inputs; // by the name of a source that was split: the Element that takes its events
    NameMap noted_names;
    NameMap harmless_names;               // of functions that are known to hide no built-in
    NameMap libraries, library_functions; // by the names that calls give them
    Definitions library_list;
    NameMap substitutes; // for a log store: the next store like it, where it would close a loop
    StoreTrails trails;
    uint32_t numbered_names;
} Migration;

// helpers.c

// A top-level name that is free: the stem and the suffix, and a number if need be.
const Name *fresh_name(Migration *migration, const char *stem, const char *suffix);

// A column name that the list does not have yet. It is entered in `taken`.
const Name *fresh_column_name(Migration *migration, NameMap *taken, const char *wanted);

// A LOCAL element named after `owner`, with nothing in it yet.
Element *helper_new(Migration *migration, const Element *owner, const char *suffix, Shape shape);

// A finished helper that holds a query's rows, with the key that its items mark.
Element *helper_for_query(Migration *migration, const Element *owner, const char *suffix, Shape shape,
                          Select select);

void add_definition(Migration *migration, Definition *definition);
void add_element(Migration *migration, Element *element);

// Makes a source read another element with the same columns.
void redirect(Source *source, Element *element);

// ESP refuses a backslash in a path, and takes slashes on Windows too.
const char *path_with_slashes(Migration *migration, const char *path);

// migrate.c
void keep_as_comment(Migration *migration, const Definition *original);

// spellings.c: decides how a name that the CCL defines is written.
void settle_name(Migration *migration, const Name *name, Pos pos);
const char *written_as(const Migration *migration, const Name *name); // after any renaming

// adapters.c: adds the adapters, once all the streams are there.
void migrate_adapters(Migration *migration);

// libraries.c: the library call that a foreign call becomes, or else the expression itself; and, last of all,
// the libraries' place before everything else.
Expr *call_library(Migration *migration, Expr *expr);
void place_libraries(Migration *migration);

// The passes, a file each.
void repair_expressions(Migration *migration, Element *element);
void split_source(Migration *migration, Element *element);
void place_retention(Migration *migration, Element *element);
void split_patterns(Migration *migration, Element *element);
void complete_flex(Migration *migration, Element *element);
void spell_out_buckets(Migration *migration, Element *element);
void read_streams_into_windows(Migration *migration, Element *element);
void merge_union_keys(Migration *migration, Element *element);
void repair_join(Migration *migration, Element *element);
void repair_grouping(Migration *migration, Element *element);
void apply_renamings(Migration *migration);
void choose_spellings(Migration *migration, const Definition *definition);
void migrate_store(Migration *migration, const Store *original);
void assign_store(Migration *migration, Element *element);
void settle_store(Migration *migration, Element *element);

// Whether the columns of all the element's events are known.
bool patterns_are_sound(const Element *element);

// effects.c: a test for expr_find, of whether a node may divide by zero or change something; and a warning of
// the first such among the columns of an element that is split.
bool has_effect(const Expr *expr, void *unused);
void warn_of_split_effects(Migration *migration, const Element *element, const Items *items);

// expressions.c
Stmt *repair_code(Migration *migration, const Stmt *code);

// splash.c; the second is a step for stmt_rewrite, whose data is the migration.
Expr *repair_record(Migration *migration, Expr *record);
void repair_statement(Stmt *stmt, void *data);

// flex.c
const Name *numbered_name(Migration *migration, const char *suffix); // the vendor's Ccl_1_suffix
Handler input_handler(const Sources *inputs, uint32_t index, Stmt *body);
Expr *input_event(Migration *migration, const Sources *inputs, uint32_t index);

// truth.c: a step for expr_rewrite, whose data is the migration; and the form of a result that is stored.
Expr *repair_truth(Expr *expr, void *data);
Expr *stored_truth(Migration *migration, Expr *expr);

// join_stage.c
const char *staged_column_name(Migration *migration, const Select *select, const Expr *column);
void stage_merged_conditions(Migration *migration, Element *element);

#endif
