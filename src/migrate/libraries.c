// foreign() and foreignJava() say in each call what they call. CCL declares it once, in a CREATE LIBRARY.
#include "migrate/migration.h"

// The file's name without its folder and extension, or the class's without its package.
static const Name *library_name(Migration *migration, const char *path, bool is_java)
{
    const char *start = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || (is_java && *c == '.'))
            start = c + 1;
    char *stem = arena_format(migration->arena, "%s%.*s", g_ascii_isalpha(*start) ? "" : "c",
                              (int)strcspn(start, "."), start);
    return fresh_name(migration, g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'), "_lib");
}

// The blank keeps a key apart from the names that a model can use.
static const Name *key_of(Migration *migration, const char *first, const char *second)
{
    g_autofree char *key = g_strconcat(first, " ", second, NULL);
    return name_of(migration->context, key);
}

static Library *library_of(Migration *migration, const Expr *call)
{
    const bool is_java = call->builtin->id == FN_FOREIGN_JAVA;
    const char *path = path_with_slashes(migration, call->operands[0]->path.name->text);
    const Name *key = key_of(migration, call->builtin->name, path);
    Library *library = name_map_get(&migration->libraries, key);
    if (library)
        return library;
    library = definition_new(migration->arena, sizeof *library, DEFINITION_LIBRARY,
                             library_name(migration, path, is_java), call->pos);
    library->is_java = is_java;
    library->path = path;
    name_map_set(migration->arena, &migration->libraries, key, library);
    ARRAY_PUSH(migration->arena, migration->library_list, &library->base);
    report(migration->context, DIAG_FOREIGN_LIBRARY, call->pos,
           is_java ? "the class '%s' becomes the library '%s', and must be on ESP's class path"
                   : "'%s' becomes the library '%s', and must be rebuilt for ESP",
           path, library->base.name->text);
    return library;
}

static Function *declare(Migration *migration, Library *library, const Expr *call)
{
    Function *function = NEW(migration->arena, Function);
    *function = (Function){.name = call->operands[1]->path.name,
                           .library = library->base.name,
                           .pos = call->pos,
                           .written = call->type,
                           .result = call->type};
    for (uint32_t i = FOREIGN_FIRST_ARGUMENT; i < call->count; i++) {
        const Type *type = call->operands[i]->type;
        const char *name = arena_format(migration->arena, "arg%u", i - FOREIGN_FIRST_ARGUMENT + 1);
        ARRAY_PUSH(migration->arena, function->parameters,
                   CLONE(migration->arena, Variable,
                         &((Variable){name_of(migration->context, name), type, type, call->pos})));
    }
    settle_name(migration, function->name, call->pos);
    ARRAY_PUSH(migration->arena, library->functions, function);
    return function;
}

static bool fits(const Function *function, const Expr *call)
{
    if (!type_equal(function->result, call->type) ||
        function->parameters.count != call->count - FOREIGN_FIRST_ARGUMENT)
        return false;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        if (!type_equal(function->parameters.items[i]->type,
                        call->operands[FOREIGN_FIRST_ARGUMENT + i]->type))
            return false;
    return true;
}

static bool is_typed(Migration *migration, const Expr *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Expr *operand = call->operands[i];
        if (operand->type->kind == TYPE_NULL)
            report(migration->context, DIAG_UNTYPED_NULL, operand->pos,
                   "a library declares the types of its arguments, and this null has none");
        if (operand->type->kind <= TYPE_NULL)
            return false;
    }
    return call->type->kind != TYPE_ERROR;
}

Expr *call_library(Migration *migration, Expr *expr)
{
    if ((!expr_is_call_of(expr, FN_FOREIGN) && !expr_is_call_of(expr, FN_FOREIGN_JAVA)) ||
        !is_typed(migration, expr))
        return expr;
    Library *library = library_of(migration, expr);
    const Name *key = key_of(migration, library->base.name->text, expr->operands[1]->path.name->text);
    const Function *function = name_map_get(&migration->library_functions, key);
    if (!function) {
        function = declare(migration, library, expr);
        name_map_set(migration->arena, &migration->library_functions, key, function);
    } else if (!fits(function, expr)) {
        Diagnostic *diagnostic =
            report(migration->context, DIAG_NOT_CONVERTIBLE, expr->pos,
                   "'%s' is called with other types elsewhere, and a library declares it only once",
                   function->name->text);
        diagnostic_advise(migration->context, diagnostic, "Cast the arguments, so that all its calls agree.");
        return expr;
    }
    Expr *call = expr_new(migration->arena, EXPR_FUNCTION, expr->pos, expr->count - FOREIGN_FIRST_ARGUMENT,
                          expr->operands + FOREIGN_FIRST_ARGUMENT);
    call->function = function;
    call->type = expr->type;
    call->has_aggregate = expr->has_aggregate;
    return call;
}

void place_libraries(Migration *migration)
{
    if (!migration->library_list.count)
        return;
    Definitions all = migration->library_list;
    FOR_EACH (definition, migration->project->definitions)
        ARRAY_PUSH(migration->arena, all, *definition);
    migration->project->definitions = all;
}
