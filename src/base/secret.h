// Recognising passwords, so that they reach no output.
#ifndef BASE_SECRET_H
#define BASE_SECRET_H

#include <stdbool.h>
#include <stddef.h>

// Whether a property or attribute of this name holds a secret.
bool secret_is_name(const char *name, size_t length);

// Overwrites each byte of every secret in a piece of XML, CCL or prose with '*', and tells whether there
// was one. It goes by the look of the text, so it also serves comments and files that don't parse.
bool secret_hide(char *text);

#endif
