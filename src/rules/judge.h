// What the files that apply ESP's rules share.
#ifndef RULES_JUDGE_H
#define RULES_JUDGE_H

#include "ir/ccl.h"
#include "rules/rules.h"

// The state of one scope: the project, or a module's body.
typedef struct Judge {
    Context *context;
    Arena *arena;
    const Project *project;
    const Module *module; // null at the top level
    NameMap extended;     // the names that have been reported for using what ESP lacks
    NameMap unconverted;  // the names that a finding of an earlier stage has left a gap in
    NameMap imported, store_files;
    const Store *default_store;
    ARRAY(const Adapter *) grouped;
    const Start *start;
    bool has_broken_adapter, has_log_store;
} Judge;

// Reports a finding with advice of its own.
void judge_report(const Judge *judge, DiagnosticCode code, Pos pos, const char *advice, const char *format,
                  ...) G_GNUC_PRINTF(5, 6);

// Reports `what` unless the target is a later release. `instead` says what to do on ESP 5.1.
void require_hana(const Judge *judge, Pos pos, const char *what, const char *instead);

// Null is accepted.
void require_constant(const Judge *judge, const Expr *expr, const char *what);

// Whether a value is a whole number, written out, that lies outside a range.
bool is_outside(const Expr *value, int64_t least, int64_t most);

// Reports a property whose value is not of this kind, or is given twice. `seen` is the list's.
void check_property(const Judge *judge, const Property *property, const Setting *setting, NameMap *seen);

// Reports a property that is not among the settings, and suggests one that is.
void report_unknown_property(Context *context, DiagnosticCode code, const Connector *owner,
                             const Property *property);

void check_scope(Judge *judge);

// Findings about a helper that migration added go under the name that the model has.
static inline const Name *subject_of(const Definition *definition)
{
    return definition->origin && definition->origin->name ? definition->origin->name : definition->name;
}

static inline const char *name_text(const Element *element)
{
    return element->base.name->text;
}

static inline const char *shape_noun(const Element *element)
{
    return element->shape == SHAPE_WINDOW  ? "window"
           : element->shape == SHAPE_DELTA ? "delta stream"
                                           : "stream";
}

// A migrated stream still has Aleri's key in its schema, so only a written key makes a keyed stream.
static inline bool is_keyless(const Element *element)
{
    return element->shape == SHAPE_STREAM && !element->key_pos;
}

// Null where the source is unknown, or so broken that its kind can't be trusted.
static inline const Element *sound_source(const Source *source)
{
    return source->element && source->element->schema ? source->element : NULL;
}

static inline bool is_aggregation(const Select *select)
{
    return select->grouping && select->grouping->by.count;
}

static inline bool discards_rows(const Keep *keep)
{
    return keep && keep->kind != KEEP_ALL;
}

static inline Pos key_position(const Element *element)
{
    return element->key_pos ? element->key_pos : element->base.pos;
}

void check_kind(const Judge *judge, const Element *element);
void check_feeding(const Judge *judge, const Element *element, const Select *select);
void check_determinism(const Judge *judge, const Select *select);
void check_partitioning(const Judge *judge, const Partition *partition, const Sources *inputs);
void check_join(const Judge *judge, const Element *element, const Select *select);
void check_aggregation(const Judge *judge, const Element *element, const Select *select);
void check_union(const Judge *judge, const Element *element);
void check_matching(const Judge *judge, const Element *element, const Select *select);
void check_retention(const Judge *judge, const Element *element);
void check_source_retention(const Judge *judge, const Source *source);
void check_store_statement(Judge *judge, const Store *store);
void check_store_loops(const Judge *judge);
void check_flex_handlers(const Judge *judge, const Element *element);
void check_splitter_statement(const Judge *judge, const Splitter *splitter);
void check_error_stream(const Judge *judge, const Element *element);
void check_parameters(const Judge *judge, const Stmt *block);
void check_library(const Judge *judge, const Library *library);
void check_extensions(Judge *judge);
void check_map_columns(const Judge *judge, const Element *element);
bool check_placement(const Judge *judge, const Definition *definition, const Import *import);
void check_module_statement(const Judge *judge, const Module *module);
void check_load_statement(const Judge *judge, const Load *load);
void check_attachment(Judge *judge, const Adapter *adapter);
void check_start(Judge *judge, const Start *start);
void check_groups(const Judge *judge);

#endif
