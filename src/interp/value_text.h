// Values as text: in event files, in results, and from string().
#ifndef INTERP_VALUE_TEXT_H
#define INTERP_VALUE_TEXT_H

#include "interp/exact.h"

// As a cell has it: nothing for null, a string as it is, a float so that it reads back exactly, money with
// all its decimals, an instant as 2010-05-04T12:00:01[.123], a binary in hex, and a map as value_append_json.
void value_append_text(GString *out, Value value);

// As JSON does, but a map's keys keep their type, and its null key comes last.
void value_append_json(GString *out, Value value);

// Reads a value of the type from text that ends in a NUL, and gives its caller one reference. Returns null,
// or else what the text should have been. Blanks around anything but a string don't count.
const char *value_parse(const char *text, size_t length, const Type *type, Value *value);

// Its part for maps, lists and objects.
const char *value_parse_json(const char *text, size_t length, const Type *type, Value *value);

// Plain digits, with a sign and a point where they are needed. Reading keeps as many decimals as there are.
void exact_append_text(GString *out, Exact exact);
bool exact_parse(const char *text, size_t length, Exact *exact);

#endif
