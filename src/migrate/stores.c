// Stores. ESP has no stateless kind: streams and delta streams have no store at all.
#include "migrate/migration.h"

static void add_default(Migration *migration, Store *store, const Store *original, const char *name,
                        Expr *value)
{
    const Property *given = properties_find(&original->properties, name);
    ARRAY_PUSH(migration->arena, store->properties,
               given ? *given : (Property){name_of(migration->context, name), value, store->base.pos});
}

// The vendor's converter spells out both properties.
static void complete_memory_store(Migration *migration, Store *store, const Store *original)
{
    enum { DEFAULT_SIZE_HINT = 8 };
    Expr *tree = expr_string(migration->arena, store->base.pos, "tree");
    store->properties = (Properties){0};
    add_default(migration, store, original, "INDEXTYPE", tree);
    add_default(migration, store, original, "INDEXSIZEHINT",
                expr_integer(migration->arena, store->base.pos, type_basic(TYPE_INTEGER), DEFAULT_SIZE_HINT));
    Property *index = &store->properties.items[0];
    if (strcmp(index->value->literal.string, "list") == 0) {
        report(migration->context, DIAG_NO_COUNTERPART, index->pos,
               "ESP has no list index, so rows are not kept in order of arrival");
        index->value = tree;
    }
}

static void complete_log_store(Migration *migration, Store *store)
{
    ARRAY_UNSHARE(migration->arena, store->properties);
    Property *file = &store->properties.items[0];
    file->value =
        expr_string(migration->arena, file->pos, path_with_slashes(migration, file->value->literal.string));
}

void migrate_store(Migration *migration, const Store *original)
{
    Store *store = CLONE(migration->arena, Store, original);
    store->base.origin = &original->base;
    if (store->kind == STORE_STATELESS) {
        store->base.is_broken = true; // leaves just its comments
        if (store->base.comments)
            add_definition(migration, &store->base);
        return;
    }
    if (name_map_get(&migration->model->by_name, store->base.name)) {
        store->base.name = fresh_name(migration, store->base.name->text, "_store");
        report(migration->context, DIAG_RENAMED, store->base.pos,
               "a stream has this store's name, so the store is called '%s'", store->base.name->text);
    }
    if (store->kind == STORE_LOG)
        complete_log_store(migration, store);
    else
        complete_memory_store(migration, store, original);
    name_map_set(migration->arena, &migration->stores, original->base.name, store);
    add_definition(migration, &store->base);
}

void assign_store(Migration *migration, Element *element)
{
    if (!element->store)
        return;
    const bool is_stateless = element->store->kind == STORE_STATELESS;
    if (is_stateless && element->shape == SHAPE_WINDOW)
        report(migration->context, DIAG_NEEDS_STATE, element->store_name.pos,
               "'%s' can't do its work in ESP without holding rows, so it becomes a window",
               element->base.name->text);
    element->store = name_map_get(&migration->stores, element->store_name.name);
    if (element->store || is_stateless)
        element->store_name.name = element->store ? element->store->base.name : NULL;
}

static const Store *substitute_for(Migration *migration, const Store *store)
{
    Store *substitute = name_map_get(&migration->substitutes, store->base.name);
    if (substitute)
        return substitute;
    substitute = CLONE(migration->arena, Store, store);
    substitute->base.name = fresh_name(migration, store->base.origin->name->text, "_return");
    substitute->base.comments = NULL;
    ARRAY_UNSHARE(migration->arena, substitute->properties);
    Property *file = &substitute->properties.items[0];
    const char *folder = ((const Store *)name_map_get(&migration->stores, store->base.origin->name))
                             ->properties.items[0]
                             .value->literal.string;
    const int length = (int)strlen(folder) - g_str_has_suffix(folder, "/");
    file->value = expr_string(migration->arena, file->pos,
                              arena_format(migration->arena, "%.*s%s", length, folder,
                                           substitute->base.name->text + store->base.origin->name->length));
    name_map_set(migration->arena, &migration->substitutes, store->base.name, substitute);
    add_definition(migration, &substitute->base);
    return substitute;
}

void settle_store(Migration *migration, Element *element)
{
    // A log store allows KEEP only on an input. In memory, the window is rebuilt from what it reads.
    if (element->keep && element_has_log_store(element) && element->visibility != VISIBILITY_INPUT) {
        element->store = NULL;
        element->store_name.name = NULL;
    }
    const Store *first = element->store;
    while (store_trails_test(&migration->trails, element) == STORE_LOOP_THROUGH_LOG) {
        element->store = substitute_for(migration, element->store);
        element->store_name.name = element->store->base.name;
    }
    if (element->store != first)
        report(migration->context, DIAG_STORE_SPLIT, element->store_name.pos,
               "the data has left '%s' for another log store, so '%s' goes in a new one, '%s'",
               first->base.name->text, element->base.name->text, element->store->base.name->text);
    store_trails_add(&migration->trails, element);
}
