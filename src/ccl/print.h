// The CCL back end. It decides nothing but layout: what it is given must already be CCL.
#ifndef CCL_PRINT_H
#define CCL_PRINT_H

#include "base/text.h"
#include "ir/project.h"

void ccl_print(const Project *project, Text *out);

// One of a project's statements, as it stands in the whole.
void ccl_print_definition(const Project *project, const Definition *definition, Text *out);

#endif
