// Two rows of one element that should have been the same, in words and side by side.
#ifndef VALIDATE_CONTRAST_H
#define VALIDATE_CONTRAST_H

#include "interp/value.h"
#include "ir/project.h"

typedef struct Contrast {
    const Schema *schema;
    const char *owners[2];  // "the model"
    const Value *rows[2];   // one may be null, for no row
    const bool *is_ignored; // by column; may be null
    double tolerance;
    bool is_keyed, shows_values;
} Contrast;

// The first column in which the rows differ. NOT_FOUND if there is none, or only one row.
uint32_t contrast_first_column(const Contrast *contrast);

// "'qty' of the row with id=1 is 10 in the model and 11 in the CCL", or as much as may be shown of that.
const char *contrast_describe(Arena *arena, const Contrast *contrast);

// A line for each column, with a mark on those that differ.
void contrast_append_table(GString *out, const Contrast *contrast);

#endif
