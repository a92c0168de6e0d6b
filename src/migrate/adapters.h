// What the files that turn connections into adapters share.
#ifndef MIGRATE_ADAPTERS_H
#define MIGRATE_ADAPTERS_H

#include "ir/connector.h"
#include "migrate/migration.h"

// An adapter in the making.
typedef struct Draft {
    Migration *migration;
    Adapter *adapter;
    const Adapter *location;
    const Connector *connector; // null for an unknown type
    // STREAM.CONNECTION, for the .ccr. Unlike the adapter's name, it stays the same when other streams gain
    // or lose connections, so a password that was filled in never passes to another adapter.
    const char *label;
} Draft;

// The context, set to report about the location or the connection, whichever holds the position. A fault in
// a location is then said once, however many connections use it.
Context *draft_context(const Draft *draft, Pos pos);

// Adds a property that the model does not have.
void draft_add(const Draft *draft, const char *name, const char *value);

// adapters.c: the name itself if no other statement has it, and otherwise a fresh one. It is entered in
// `taken`.
const Name *claim_name(Migration *migration, NameMap *taken, NameRef wanted, const char *what);

// adapter_properties.c: from the texts of the connection and its location to ESP's typed properties.
void convert_properties(const Draft *draft);

// adapter_secrets.c: these move properties to the .ccr.
void extract_service(const Draft *draft);
void extract_passwords(const Draft *draft);

// adapter_toolkit.c: replaces a file adapter by the toolkit's, which later releases have in its place.
void use_toolkit(const Draft *draft);

// adapter_groups.c: gives the adapters their groups, and adds ADAPTER START.
void migrate_groups(Migration *migration, const Definitions *adapters, NameMap *taken);

#endif
