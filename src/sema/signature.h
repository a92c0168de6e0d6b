// The signatures of builtins.def, parsed. That file explains the words.
#ifndef SEMA_SIGNATURE_H
#define SEMA_SIGNATURE_H

#include "ir/type.h"

typedef enum Form {
    FORM_EXACT, // of the kind given beside it
    FORM_SAME_SCALAR,
    FORM_SAME_NUMBER,
    FORM_SAME_WHOLE,
    FORM_SAME_INSTANT,
    FORM_SAME_TEXT,
    FORM_SAME_VALUE,
    FORM_ANY,
    FORM_SCALAR,
    FORM_CONTAINER,
    FORM_KEY,
    FORM_VALUE,
    FORM_ROW,
    FORM_FIELD,
    FORM_LABEL,
    FORM_FIRST,
    FORM_MEAN,
    FORM_OWN,
} Form;

typedef struct Slot {
    Form form;
    TypeKind kind;
} Slot;

enum { MOST_PARAMETERS = 8 };

typedef struct Signature {
    Slot result, parameters[MOST_PARAMETERS];
    uint32_t count, required;
    uint32_t repeated; // how many of the last parameters come again and again
} Signature;

Signature signature_parse(const char *text);
bool signature_takes(const Signature *signature, uint32_t argument_count);
Slot signature_parameter(const Signature *signature, uint32_t argument);

static inline bool slot_is_shared(Slot slot)
{
    return slot.form >= FORM_SAME_SCALAR && slot.form <= FORM_SAME_VALUE;
}

// Null if a value of the type suits the slot, and otherwise what it should have been. Only for the slots
// that take a range of types as they are.
const char *slot_complaint(Slot slot, const Type *type);

#endif
