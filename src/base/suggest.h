// "Did you mean": finding the known name nearest to an unknown one.
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/diagnostic.h"

typedef struct Suggestion {
    Context *context;
    const char *unknown;
    const char *best; // null while nothing is near enough
    size_t distance;
} Suggestion;

Suggestion suggestion_for(Context *context, const char *unknown);

// Offers a candidate. Returns false once the context's effort is spent, so that a model with very many
// unknown names does not take quadratic time; the caller then stops offering.
bool suggestion_consider(Suggestion *suggestion, const char *candidate);

// Offers every name of a map.
void suggest_from_map(Suggestion *suggestion, const NameMap *map);

// Makes the best candidate, if there is one, the diagnostic's advice.
void suggestion_give(const Suggestion *suggestion, Diagnostic *diagnostic);

// Of the words, which end in a null: the only one that starts with `written`, else one that is spelt nearly
// like it, else null.
const char *word_meant(const char *written, const char *const *words);

#endif
