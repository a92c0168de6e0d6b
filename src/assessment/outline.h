// A model cut into its top-level definitions, each with the CCL statements that stand for it.
#ifndef ASSESSMENT_OUTLINE_H
#define ASSESSMENT_OUTLINE_H

#include "base/source.h"
#include "ir/project.h"

// Source text with its secrets hidden.
typedef struct Quotation {
    const char *path; // null for generated text, which has no line either
    uint32_t line;
    const char *text;
} Quotation;

typedef struct Part {
    const Definition *definition; // the model's; null for a statement that only the CCL has
    const char *name, *kind;
    Location start, end;
    Quotation aleriml;
    ARRAY(Quotation) ccl;
    ARRAY(const char *) ccl_elements; // their names, as they are written
    ARRAY(const char *) absent;       // the names of its conversion's statements that edited CCL lacks
} Part;

typedef struct Outline {
    Context *context;
    ARRAY(Part *) parts; // the model's in its order, and then those that only the CCL has
    uint32_t model_count;
    NameMap by_name, by_ccl_name;
} Outline;

// `edited` is the CCL that is quoted in place of the conversion, or null.
Outline outline_of(Context *context, const Project *model, const Project *converted, const Project *edited);

// The part that a finding belongs to: by its place in the model, or else by its element. Null if none.
Part *outline_find(const Outline *outline, const char *path, uint32_t line, uint32_t column,
                   const char *element);

#endif
