// The statements and clauses that CCL has and AleriML has not.
#ifndef IR_CCL_H
#define IR_CCL_H

#include "ir/project.h"

// With neither columns nor code, it is ROUNDROBIN.
typedef struct PartitionRule {
    NameRef input; // may have no name
    NameRefs hashed;
    Stmt *code;
} PartitionRule;

typedef struct Partition {
    Pos pos;
    ARRAY(PartitionRule) rules;
    Expr *count;
} Partition;

struct CclClauses {
    NameRef schema_name; // in place of columns
    bool guarantees_delivery;
    Partition *partition;
    Sources watched;       // the inputs of an error stream or a prediction
    NameRef predictor;     // of a prediction
    Properties properties; // of a reference
};

typedef struct NamedSchema {
    Definition base;
    NameRefs parents;
    const Schema *own;    // the columns written here, or null
    const Schema *schema; // set by sema: all of them
} NamedSchema;

typedef struct Branch {
    Expr *condition; // null for ELSE
    NameRefs targets;
} Branch;

typedef struct Splitter {
    Definition base;
    Visibility visibility;
    ARRAY(Branch) branches;
    Select select;
} Splitter;

typedef struct Module {
    Definition base;
    NameRefs inputs, outputs, references;
    Project *body;
    NameMap names, variables; // set by sema: the definitions and the globals inside
} Module;

// `inner = outer` in a LOAD MODULE. Sema finds both; null where it can't.
typedef struct Connection {
    NameRef inner, outer;
    const Definition *inside, *outside;
} Connection;
typedef ARRAY(Connection) Connections;

typedef struct Load {
    Definition base;
    NameRef module_name;
    const Module *module; // set by sema
    Connections inputs, outputs, stores, references;
    Properties parameters;
    Partition *partition;
} Load;

typedef struct Import {
    Definition base;
    const char *path;
    const Name *identity; // the same for the same file
    Project *project;     // null if the file was not read
} Import;

// HANA's DECLARE MODEL.
typedef struct Predictor {
    Definition base;
    NameRef type, input, output;
    Properties properties;
    const Schema *result; // set by sema
} Predictor;

#endif
