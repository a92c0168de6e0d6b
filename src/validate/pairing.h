// Matching a model's streams with a project's elements, and comparing what can be seen without running them.
#ifndef VALIDATE_PAIRING_H
#define VALIDATE_PAIRING_H

#include "ir/project.h"

typedef enum SideId { SIDE_MODEL, SIDE_CCL, SIDE_COUNT } SideId;

typedef struct Pair {
    const Element *elements[SIDE_COUNT]; // the project's is null if there is none
    const Element *entrance;             // for a source: the project's input that takes its events, or null
    ARRAY(struct Pair *) readers;
    bool is_comparable;   // its rows can be compared
    bool keeps_emissions; // a stream's rows are wanted after the full trial
    bool is_different;
    bool follows_difference; // something upstream differs, so what this holds says nothing
} Pair;

typedef struct Pairing {
    const Project *projects[SIDE_COUNT];
    ARRAY(Pair) pairs; // one for each of the model's streams, in dependency order
    NameMap by_name;   // the model's
} Pairing;

// Reports each element that is missing, hidden, or of other columns, types, key or kind. `spellings` gives
// the model's names that are other names in the project.
Pairing pair_elements(Context *context, const Project *model, const Project *project,
                      const NameMap *spellings);

// Reports a difference at the model's stream, with the project's element as its other place.
Diagnostic *report_pair(Context *context, DiagnosticCode code, const Pair *pair, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
