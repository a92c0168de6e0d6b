// Fills the HTML files of this folder with facts. Their tags follow Mustache's:
//
//   {{name}}               a value, escaped; `a.b` looks inside `a`, and `.` is the current item
//   {{&name}}              HTML that another template has made
//   {{=name}}              each line of a value, escaped, as a list item
//   {{~name}}              a value, escaped, with blanks for its hyphens
//   {{%name}}              "s", unless the number is 1
//   {{#name}}...{{/name}}  for each item of an array, or inside an object
//   {{?name}}...{{/name}}  if the value is there, and is not false, zero or empty; {{^name}} is the opposite
//   {{>file}}              another template
//
// A name that the current item lacks is looked up in the items around it.
#ifndef PAGE_TEMPLATE_H
#define PAGE_TEMPLATE_H

#include "report/json_text.h"

#include <glib.h>

// `name` is that of a file, without ".html". It takes `view`, and returns a string.
json_t *template_fill(const char *name, json_t *view);

#endif
