// Structural comparison of two CCL projects. Each is reduced to an outline by itself, in a context of its
// own, so the two can be made at once.
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "ir/project.h"

typedef struct Outline Outline;

// The project must have been read without a broken statement, and resolved; names may have stayed unknown.
// The context must still hold sema's findings.
Outline *outline_new(Context *context, const Project *project);

typedef struct Difference {
    const char *subject; // the definition's name, or null
    const char *message;
    const char *help;    // null if there is nothing particular to say
    Pos pos, golden_pos; // each in its own context; 0 on a side that lacks the definition
    bool is_secret;      // the places hold a password, and must not be quoted
} Difference;
typedef ARRAY(Difference) Differences;

// The result lives in the context of `outline`.
Differences outline_compare(const Outline *outline, const Outline *golden);

#endif
