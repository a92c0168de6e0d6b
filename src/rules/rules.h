// ESP's static rules, beyond names and types. A documented rule gives an error, and any other a warning.
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "ir/connector.h"
#include "ir/project.h"

// Checks a resolved CCL project, read or migrated, with its imports and modules.
void rules_check(Context *context, const Project *project);

// Checks an adapter's direction and the names of its properties. Migration calls this itself, before it
// renames properties and moves some to the .ccr, so rules_check() does not for a migrated adapter.
void rules_check_adapter_type(Context *context, const Adapter *adapter, const Connector *connector,
                              Target target);

#endif
