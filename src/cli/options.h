// The options, each one row for both the command line and aleri2ccl.ini.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

// Each kind's comment gives the type of its field.
typedef enum OptionKind {
    OPTION_FLAG,   // bool; --no-NAME clears it
    OPTION_CHOICE, // an enum, in the order of `argument`, which is "a|b|c"
    OPTION_COUNT,  // unsigned, from 1 to `most`
    OPTION_TEXT,   // const char *
    OPTION_PATH,   // the same; in a settings file it starts from the file's folder
    OPTION_LIST,   // const char *const *, which each use extends
    OPTION_PATHS,  // the same; on a command line, it takes all the paths that follow
    OPTION_NUMBER, // uint64_t
    OPTION_REAL,   // const double *
} OptionKind;

typedef struct Option {
    OptionSet set;
    const char *name;
    OptionKind kind;
    size_t field; // its offset in Invocation
    const char *argument, *description;
    char letter;
    unsigned most;
} Option;

// Null past the last.
const Option *option_at(size_t index);

// Null if the sets have no option of that name.
const Option *option_find(const char *name, unsigned sets);

// What a name that the sets lack, or a value that is not among the choices, was meant to be. May be null.
const char *option_name_meant(const char *name, unsigned sets);
const char *option_choice_meant(Arena *arena, const Option *option, const char *value);

// Stores a value, which must outlive the invocation. Returns null, or else what is wrong: "takes ..., not
// ...".
const char *option_assign(Arena *arena, const Option *option, const char *value, Invocation *invocation);

typedef struct Assignment {
    const Option *option;
    const char *value;
} Assignment;
typedef ARRAY(Assignment) Assignments;

#endif
