// What the formats that are JSON share.
#ifndef REPORT_JSON_TEXT_H
#define REPORT_JSON_TEXT_H

#include "aleri2ccl.h"

#include <jansson.h>

// Runs the next statement for each item of an array; for any other value, never.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH_JSON(item, array)                                                                           \
    for (size_t item##_index_ = 0, item##_once_ = 1; item##_once_; item##_once_ = 0)                         \
        for (json_t * item; (item = json_array_get(array, item##_index_)); item##_index_++)
// NOLINTEND(bugprone-macro-parentheses)

// An object's string, or null; and its whole number, or 0.
static inline const char *jsontext_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline json_int_t jsontext_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

void jsontext_add(json_t *object, const char *key, json_int_t amount);

// Takes a value into an object that serves as a set. Returns the member that was equal to it on entry.
json_t *jsontext_enter(json_t *set, json_t *value);

// An object's values, as a new array.
json_t *jsontext_values(json_t *object);

// A string with U+FFFD for each byte that is not UTF-8, as a path may have; or JSON's null.
json_t *jsontext_string(const char *text);

// A line or a column; JSON's null for 0.
json_t *jsontext_position(unsigned number);

json_t *jsontext_finding(const A2cDiagnostic *finding);

// Frees the value, and returns it as indented lines, which the caller frees.
char *jsontext_finish(json_t *value);

#endif
