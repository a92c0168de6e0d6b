// Recognising passwords, so that they reach no output.
#ifndef BASE_SECRET_H
#define BASE_SECRET_H

#include "base/arena.h"

#include <stdbool.h>

#define SECRET_PLACEHOLDER "FILL_IN_PASSWORD"

// Whether a property or attribute of this name holds a secret.
bool secret_is_name(const char *name, size_t length);

// Overwrites each byte of every secret in a piece of XML, CCL or prose with '*', and tells whether there
// was one. It goes by the look of the text, so it also serves comments and files that don't parse.
bool secret_hide(char *text);

// The offsets of a part of a text that is known to hold no secret.
typedef struct CleanStretch {
    size_t from, to;
} CleanStretch;

// A part of a file's text with its secrets hidden, to be freed with g_free. `known` is optional: kept from
// one call to the next, it spares neighbouring parts a second search of the text around them.
char *secret_quote(const char *text, const char *start, const char *end, CleanStretch *known);

// A property's value with a placeholder for each secret in it, or null if it holds none.
const char *secret_redact(Arena *arena, const char *name, const char *value);

#endif
