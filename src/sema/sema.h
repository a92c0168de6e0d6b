// Names, types and dependency order, for a project in either language.
#ifndef SEMA_SEMA_H
#define SEMA_SEMA_H

#include "ir/sql.h"

// Resolves and types the project in place, and puts an Aleri model's definitions in dependency order.
// What the languages do differently becomes casts, calls and flags, so later stages need not ask which it is.
void sema_resolve(Context *context, Project *project);

// Resolves an expression outside any project, under SPLASH's rules, after the declarations and statements of
// `block`, which may be null. Returns the checked node.
Expr *sema_resolve_snippet(Context *context, const Type *money, Stmt *block, Expr *expr);

// Likewise for a query over the project's elements. False after an error.
bool sema_resolve_query(Context *context, const Project *project, Query *query);

// Null, with a finding, if there is none of that name.
const Element *sema_find_element(Context *context, const Project *project, NameRef name);

// Whether a resolved expression depends on literals and parameters alone.
bool expr_is_constant(const Expr *expr);

#endif
