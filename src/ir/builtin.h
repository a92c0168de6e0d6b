// The built-in functions of both languages. Each is one row of builtins.def.
#ifndef IR_BUILTIN_H
#define IR_BUILTIN_H

#include <stdbool.h>

typedef enum BuiltinId {
#define BUILTIN(id, ...) FN_##id,
#include "ir/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} BuiltinId;

typedef enum BuiltinRole {
    BUILTIN_PURE,      // the result depends on the arguments alone
    BUILTIN_VOLATILE,  // reads a clock, a counter or a file, or changes something
    BUILTIN_AGGREGATE, // over a group, or over an event cache's bucket
} BuiltinRole;

typedef enum NullRule {
    NULLS_PASS,   // a null argument gives null, and nothing else does
    NULLS_STRICT, // a null argument gives null, and so may other arguments
    NULLS_SKIP,   // null only if every argument is
    NULLS_NEVER,  // never null
    NULLS_OWN,    // the function sees null arguments, and may give null
} NullRule;

typedef struct Builtin {
    BuiltinId id;
    BuiltinRole role;
    NullRule nulls;
    const char *name;      // in ESP 5.1
    const char *hana_name; // from SP09 on, if it is another
    const char *aliases;   // Aleri's name and other spellings, separated by blanks
    const char *signature;
} Builtin;

// foreign() and foreignJava() start with three arguments that say what to call.
enum { FOREIGN_FIRST_ARGUMENT = 3 };

const Builtin *builtin_get(BuiltinId id);

// Whether the function goes by this name in either language, ignoring case.
bool builtin_is_named(const Builtin *builtin, const char *name);

// Whether ESP lacks the function.
bool builtin_is_extension(const Builtin *builtin);

#endif
