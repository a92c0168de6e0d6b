// A whole Aleri model or CCL project: a list of definitions, which after sema is in dependency order.
#ifndef IR_PROJECT_H
#define IR_PROJECT_H

#include "base/diagnostic.h"
#include "ir/query.h"

typedef enum DefinitionKind {
    DEFINITION_STORE,
    DEFINITION_ELEMENT,
    DEFINITION_DECLARE,
    DEFINITION_LIBRARY,
    DEFINITION_LOCATION, // an Aleri DataLocation; it is an Adapter with no target
    DEFINITION_ADAPTER,
    DEFINITION_START,
    // The rest are CCL's alone; see ir/ccl.h.
    DEFINITION_SCHEMA,
    DEFINITION_SPLITTER,
    DEFINITION_MODULE,
    DEFINITION_LOAD,
    DEFINITION_IMPORT,
    DEFINITION_PREDICTOR,
} DefinitionKind;

// How far sema has come in ordering a definition.
typedef enum Placement { PLACEMENT_NONE, PLACEMENT_STARTED, PLACEMENT_DONE } Placement;

typedef ARRAY(const Diagnostic *) Gaps;

// The first member of each kind of definition.
typedef struct Definition {
    DefinitionKind kind;
    Pos pos, end;
    Placement placement : 8;
    bool is_broken;   // has a reported fault that leaves nothing to convert or to run
    const Name *name; // null for DECLARE and ADAPTER START
    const Comment *comments;
    const struct Definition *origin; // what migration made it from, or the statement that implies it
    Gaps *gaps;                      // in a migrated project: the errors that get a TODO line
    const char *verbatim; // of an override: its own text and comments, which are printed as they are
} Definition;
typedef ARRAY(Definition *) Definitions;

typedef struct Property {
    const Name *name;
    Expr *value;
    Pos pos;
    bool is_secret; // the value has a placeholder where the model has a password
} Property;
typedef ARRAY(Property) Properties;

typedef enum StoreKind { STORE_MEMORY, STORE_LOG, STORE_STATELESS } StoreKind;

typedef struct Store {
    Definition base;
    StoreKind kind;
    bool is_default;
    uint32_t user_count;   // set by sema
    Properties properties; // under CCL's names
} Store;

typedef struct Aging {
    Pos pos;
    Expr *period, *times;
    NameRef counter, start; // `start` may have no name
} Aging;

typedef struct Autogenerate {
    NameRefs columns;
    Expr *from;
} Autogenerate;

typedef enum HandlerKind {
    HANDLER_INPUT,
    HANDLER_TIMER,
    HANDLER_PATTERN, // Aleri only
    HANDLER_START_TRANSACTION,
    HANDLER_END_TRANSACTION,
} HandlerKind;

// One `field=value` of an event in an Aleri pattern. Sema turns it into a condition or a bound variable.
typedef struct EventTest {
    uint32_t event;
    NameRef field;
    Expr *value;
    Expr *subject;      // set by sema: the event's column or opcode
    Variable *variable; // set by sema, if the value is a name that the pattern binds
} EventTest;

typedef struct PatternRule {
    Select select; // has no items
    ARRAY(EventTest) tests;
    ARRAY(Variable *) variables; // set by sema: the events, then the bound names
} PatternRule;

typedef struct Handler {
    HandlerKind kind;
    Pos pos;
    const Comment *comments;
    union {
        NameRef input;
        Expr *period;
        PatternRule *rule;
    };
    Stmt *body;
} Handler;
typedef ARRAY(Handler) Handlers;

typedef struct Flex {
    const Name *name; // the operator's own, beside that of its output; none in Aleri
    Sources inputs;
    Handlers handlers;
    ARRAY(Variable *) variables; // set by sema: those that stand for its inputs and for its own rows
} Flex;

// What an element does with opcodes. For an Aleri stream, sema works it out from the store.
typedef enum Shape { SHAPE_WINDOW, SHAPE_DELTA, SHAPE_STREAM } Shape;

typedef enum Visibility { VISIBILITY_LOCAL, VISIBILITY_OUTPUT, VISIBILITY_INPUT } Visibility;

typedef enum StreamKind {
    STREAM_CCL, // not from Aleri
    STREAM_SOURCE,
    STREAM_COPY,
    STREAM_FILTER,
    STREAM_COMPUTE,
    STREAM_EXTEND,
    STREAM_UNION,
    STREAM_AGGREGATE,
    STREAM_JOIN,
    STREAM_FLEX,
    STREAM_PATTERN,
} StreamKind;

// CCL's elements that are neither inputs, queries nor Flex operators as written.
typedef enum ElementRole {
    ROLE_PLAIN,
    ROLE_ERRORS,        // an error stream
    ROLE_REFERENCE,     // a database table
    ROLE_PREDICTION,    // EXECUTE MODEL
    ROLE_BRANCH,        // a splitter's target, with a query that sema makes up; `origin` is the splitter
    ROLE_MODULE_OUTPUT, // `origin` is the LOAD MODULE
} ElementRole;

typedef struct CclClauses CclClauses;

// A stream, delta stream or window. It is an input, or has a query (several make a union), or is a Flex.
struct Element {
    Definition base;
    Shape shape : 4;
    Visibility visibility : 4;
    StreamKind stream_kind : 8;
    ElementRole role : 8;
    bool is_key_deduced : 1;
    bool is_insert_only : 1, merges_keys : 1, permits_key_change : 1; // Aleri's attributes
    Pos key_pos;            // of CCL's PRIMARY KEY, if it is written
    NameRefs key_names;     // likewise
    const Schema *declared; // the columns that are written, if they are
    const Schema *schema;   // set by sema, with the key; null if it can't be known
    NameRef store_name;
    const Store *store; // set by sema
    Keep *keep;
    Aging *aging;
    Autogenerate *autogenerate;
    Expr *filter;           // of an input; its columns are those of source 0, the element itself
    const Name *stands_for; // of a helper that is read in place of another element
    Stmt *locals;
    Selects selects;
    Flex *flex;
    CclClauses *clauses; // the rarer ones, or null
};

typedef struct Declare {
    Definition base;
    Stmt *block;
} Declare;

typedef struct Library {
    Definition base;
    bool is_java;
    const char *path;
    ARRAY(Function *) functions;
} Library;

typedef struct Adapter {
    Definition base;
    bool is_output;
    NameRef type, target, group;
    const Element *element; // set by sema in CCL: the target
    NameRef location;       // Aleri: the DataLocation that gives the type and more properties
    Properties properties;
} Adapter;

typedef struct AdapterGroup {
    NameRef name;
    bool is_manual; // NOSTART
    const Comment *comments;
    NameRefs members; // Aleri lists them here; CCL, on each adapter
} AdapterGroup;

typedef struct Start {
    Definition base;
    ARRAY(AdapterGroup) groups;
} Start;

// Values that belong in the project's .ccr file.
typedef struct PropertySet {
    const char *name;
    Properties properties; // all strings
} PropertySet;

// A use of something that this tool has, and ESP has not.
typedef struct Extension {
    const Name *subject;
    const char *what;
    Pos pos;
} Extension;
typedef ARRAY(Extension) Extensions;

typedef enum Target { TARGET_ESP51, TARGET_HANA } Target;

typedef struct Project {
    Dialect dialect;
    Target target;     // the release whose words it is printed in
    const Type *money; // what `money` means here
    Definitions definitions;
    ARRAY(const Name *) needed_early; // streams that typeof() names where they are not inputs
    ARRAY(Element *) elements;        // set by sema: in dependency order, with the implied ones
    Stmts globals;                    // set by sema: the DECLARE blocks, imported ones too
    NameMap by_name;                  // set by sema: the elements
    Extensions extensions;            // set by sema: the first in each definition
    NameMap spellings;                // the names that are printed as other names
    const Comment *heading, *closing;
    ARRAY(PropertySet) property_sets;
    Gaps gaps; // the errors that belong to no definition
} Project;

Project *project_new(Arena *arena, Dialect dialect, Target target);

// Allocates a definition of `size` bytes, whose first member it fills in.
void *definition_new(Arena *arena, size_t size, DefinitionKind kind, const Name *name, Pos pos);

// The definition as its own type, or null if it is of another kind.
#define DEFINITION_AS(Type, wanted, definition) ((definition)->kind == (wanted) ? (Type *)(definition) : NULL)

static inline Element *as_element(const Definition *definition)
{
    return DEFINITION_AS(Element, DEFINITION_ELEMENT, definition);
}

// The element's inputs are in lists: one for each query, or one for a Flex. Null past the last.
Sources *element_sources(const Element *element, uint32_t list);

static inline bool element_has_log_store(const Element *element)
{
    return element->store && element->store->kind == STORE_LOG;
}

// Property names ignore case. Null if there is none.
const Property *properties_find(const Properties *properties, const char *name);

// The one name that stands for a property's name in any case.
const Name *property_key(Context *context, const Name *name);

// Takes any secret of the property out of the findings made since there were `count`.
void property_hide_value(Context *context, const Property *property, uint32_t count);

// Lists the named columns for a message: "a, b".
const char *schema_list_columns(Arena *arena, const Schema *schema, Indexes columns);

#endif
