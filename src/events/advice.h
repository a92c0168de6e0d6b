// What to do about a value that does not fit its column, going by the form that it has.
#ifndef EVENTS_ADVICE_H
#define EVENTS_ADVICE_H

#include "ir/type.h"

// It never quotes the value. Null if there is nothing particular to say.
const char *advice_on_value(const char *text, const Type *type);

// Such as 1.000, which is a thousand where a comma marks decimals.
bool looks_like_thousands(const char *text);

// Whether two cells could be the halves of a 1,234 or 1,5 that had no quotes around it.
bool looks_like_split_number(const char *left, const char *right);

#endif
