// What the files that resolve and type a project share.
#ifndef SEMA_CHECKER_H
#define SEMA_CHECKER_H

#include "base/suggest.h"
#include "ir/ccl.h"
#include "sema/sema.h"

// A name's meaning before an inner scope gave it another.
typedef struct Binding {
    NameMap *map;
    const Name *name;
    const void *outer;
} Binding;

// Where an expression stands, as far as that limits what it may hold.
typedef struct Clause {
    const Sources *sources; // whose columns it can name, or null
    const char *name;       // for messages, such as "a filter"
    bool allows_aggregates, allows_rank;
} Clause;

typedef struct Checker {
    Context *context;
    Arena *arena;
    Project *project;
    NameMap stores, libraries;
    NameMap defined, all_names, imported; // CCL: the top-level names so far, and in the whole text; the files
    ARRAY(Module *) modules;
    Store *default_store;
    bool has_unread_import;
    NameMap builtins; // the rows that each name has been found to have

    NameMap variables, functions; // the innermost of each name
    ARRAY(Binding) bindings;
    uint32_t scope_start;
    ARRAY(Declare *) declares;
    NameMap globals; // the variables, as seen from outside any element
    uint32_t global_bindings, pending_types;

    Element *element;         // being checked, or null
    const Function *function; // likewise
    Clause clause;
    uint32_t loops, switches;
    bool is_in_aggregate;
    const Expr *cache_use; // the last `cache.column` seen in the current aggregate's arguments
} Checker;

static inline bool checker_is_aleri(const Checker *checker)
{
    return checker->project->dialect == DIALECT_ALERI;
}

static inline const char *describe(const Checker *checker, const Type *type)
{
    return type_describe(checker->arena, type, checker->project->dialect);
}

// What comparisons and logical operators give.
static inline const Type *truth_type(const Checker *checker)
{
    return type_basic(checker_is_aleri(checker) ? TYPE_INTEGER : TYPE_BOOLEAN);
}

// Marks an expression as faulty, once that is reported.
static inline Expr *mark_faulty(Expr *expr)
{
    expr->type = type_basic(TYPE_ERROR);
    return expr;
}

static inline bool is_faulty(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

// order.c: finds each input, and sorts a model.
void order_definitions(Checker *checker);

// scope.c
typedef struct Scope {
    uint32_t outer_start;
} Scope;
Scope scope_enter(Checker *checker);
void scope_leave(Checker *checker, Scope scope);
void scope_declare(Checker *checker, Variable *variable);
void scope_declare_function(Checker *checker, Function *function);

// types.c
const Type *resolve_type(Checker *checker, const Type *written);
const Type *variable_type(Checker *checker, Variable *variable);
const Type *function_result(Checker *checker, Function *function);
const Type *record_type(Checker *checker, TypeKind kind, const Schema *schema);
void report_duplicate_columns(Checker *checker, const Schema *schema);

// Fills in the reference's index, or reports that `owner` has no such column.
bool resolve_column(Checker *checker, NameRef *reference, const Schema *schema, const char *owner);

// coerce.c
// The type that both convert to without loss of meaning, or null.
const Type *common_type(Checker *checker, const Type *a, const Type *b);

// Converts a value for a place of the given type, or reports that it can't be. The format names the place,
// for the message.
Expr *coerce(Checker *checker, Expr *expr, const Type *type, const char *format, ...) G_GNUC_PRINTF(4, 5);

// Brings the operands at `first`, `first + step`, ... and at `last` to one type, and returns it.
const Type *unify_operands(Checker *checker, Expr *expr, uint32_t first, uint32_t step, uint32_t last);

// Aleri's instants as counts of their own unit, and back.
Expr *instant_to_count(Checker *checker, Expr *instant);
Expr *count_to_instant(Checker *checker, Expr *count, const Type *type);

// expr.c: each returns the checked node, which may be another.
Expr *check_expr(Checker *checker, Expr *expr);
Expr *check_condition(Checker *checker, Expr *expr);
Expr *require_condition(Checker *checker, Expr *checked);

// names.c
Expr *source_row(Checker *checker, Pos pos, uint32_t source);
Expr *check_name(Checker *checker, Expr *expr);
Expr *check_dot(Checker *checker, Expr *expr);
Expr *check_field(Checker *checker, Expr *expr);

// operators.c: the operands are checked already.
Expr *check_unary(Checker *checker, Expr *expr);
Expr *check_binary(Checker *checker, Expr *expr);
Expr *check_in(Checker *checker, Expr *expr);
bool require_variable(Checker *checker, const Expr *target);

// call.c
Expr *check_call(Checker *checker, Expr *expr);

// stmt.c
void declare_all(Checker *checker, Stmt *block, VariableRole role);
void check_declared(Checker *checker, Stmt *block);
void check_stmt(Checker *checker, Stmt *stmt);

// query.c: returns the columns that the query gives, or null if they can't be known.
const Schema *check_select(Checker *checker, Select *select);
bool expand_stars(Checker *checker,
                  Select *select); // false if the columns that `*` stands for can't be known
bool is_ungrouped(const Expr *expr, const Grouping *grouping);
void check_equality(Checker *checker, Equality *equality);
void unify_equality(Checker *checker, Equality *checked);

// clauses.c
void check_keep(Checker *checker, Keep *keep, const Schema *schema);
void check_clauses(Checker *checker, Element *element);

// flex.c
void declare_flex_names(Checker *checker, const Element *element);
void find_handlers_inputs(Checker *checker, Flex *flex);
void check_handlers(Checker *checker, Flex *flex);

// pattern.c
void check_pattern(Checker *checker, Select *select);
void check_pattern_rule(Checker *checker, const Flex *flex, PatternRule *rule);

// element.c
void check_element(Checker *checker, Element *element);
// Reports it if not.
bool key_fits_limit(Checker *checker, const Element *element, uint32_t count);
void check_code(Checker *checker, Element *element);

// ccl.c
void resolve_ccl(Checker *checker);
void define_element(Checker *checker, Element *element);
void check_properties(Checker *checker, Properties *properties);

// These report a name that is not of that kind, or not defined yet, and then return null.
void *find_definition(Checker *checker, const Name *name, Pos pos, DefinitionKind kind);
const Schema *find_schema(Checker *checker, NameRef name);

// ccl_element.c
void check_ccl_element(Checker *checker, Element *element);
void check_ccl_queries(Checker *checker, Element *element);
void check_partition(Checker *checker, Partition *partition);
void find_sources(Checker *checker, Sources *sources);
const Schema *resolve_columns(Checker *checker, const Schema *written);
const Schema *name_columns(Checker *checker, Select *select, const Schema *given);

// ccl_key.c
void resolve_key(Checker *checker, Element *element);
Indexes deduce_key(Checker *checker, const Select *select, Pos pos); // empty if it can't be

// ccl_module.c
void check_splitter(Checker *checker, Splitter *splitter);
void check_module(Checker *checker, Module *module);
void check_load(Checker *checker, Load *load);

#endif
