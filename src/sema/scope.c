// Nested scopes of variables and functions: one map of each, and a log by which to undo inner names.
#include "sema/checker.h"

Scope scope_enter(Checker *checker)
{
    const Scope scope = {checker->scope_start};
    checker->scope_start = checker->bindings.count;
    return scope;
}

void scope_leave(Checker *checker, Scope scope)
{
    while (checker->bindings.count > checker->scope_start) {
        const Binding binding = checker->bindings.items[--checker->bindings.count];
        name_map_set(checker->arena, binding.map, binding.name, binding.outer);
    }
    checker->scope_start = scope.outer_start;
}

static void bind(Checker *checker, NameMap *map, const Name *name, const void *meaning)
{
    ARRAY_PUSH(checker->arena, checker->bindings, (Binding){map, name, name_map_get(map, name)});
    name_map_set(checker->arena, map, name, meaning);
}

void scope_declare(Checker *checker, Variable *variable)
{
    const Variable *outer = name_map_get(&checker->variables, variable->name);
    if (outer && outer->binding >= checker->scope_start)
        report(checker->context, DIAG_DUPLICATE, variable->pos, "'%s' is declared twice",
               variable->name->text);
    variable->is_shadowing = outer != NULL;
    variable->binding = checker->bindings.count;
    bind(checker, &checker->variables, variable->name, variable);
}

void scope_declare_function(Checker *checker, Function *function)
{
    const Function *outer = name_map_get(&checker->functions, function->name);
    if (outer && outer->binding >= checker->scope_start)
        report(checker->context, DIAG_DUPLICATE, function->pos, "the function '%s' is defined twice",
               function->name->text);
    function->binding = checker->bindings.count;
    bind(checker, &checker->functions, function->name, function);
}
