// From an Aleri model to a project that ESP accepts, and that gives the same rows.
#ifndef MIGRATE_MIGRATE_H
#define MIGRATE_MIGRATE_H

#include "ir/project.h"

// What to do about a full outer join whose key is taken from one side.
typedef enum FullJoinKeys {
    FULL_JOIN_KEYS_BOTH,    // firstnonnull(left, right)
    FULL_JOIN_KEYS_WRITTEN, // firstnonnull(left), as the vendor's guide has it
    FULL_JOIN_KEYS_LEFT,    // the one-sided join
} FullJoinKeys;

typedef struct MigrateOptions {
    Target target;
    FullJoinKeys full_join_keys;
    const char *const *renamings; // "OLD=NEW", ending in a null; may be null
} MigrateOptions;

// The model must have been through sema. It stays as it is; the result shares its unchanged nodes.
Project *migrate(Context *context, const Project *model, const MigrateOptions *options);

// Gives each error that stands, and each gap even if it is allowed, its TODO line.
void migrate_mark_gaps(Context *context, Project *project);

// Visits each finding with the first definition that was made from what it is about, or with null.
typedef void FindingVisitor(Diagnostic *diagnostic, Definition *owner, void *data);
void migrate_visit_findings(Context *context, const Project *project, FindingVisitor *visit, void *data);

#endif
