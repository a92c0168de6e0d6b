// What the formats that are JSON share.
#ifndef REPORT_JSON_TEXT_H
#define REPORT_JSON_TEXT_H

#include <jansson.h>

// A string with U+FFFD for each byte that is not UTF-8, as a path may have; or JSON's null.
json_t *jsontext_string(const char *text);

// Frees the value, and returns it as indented lines, which the caller frees.
char *jsontext_finish(json_t *value);

#endif
