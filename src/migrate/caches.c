// An event cache goes by its input's key unless it names columns. A stateless input loses its key in ESP.
#include "migrate/migration.h"

static Variable *with_key_as_bucket(Arena *arena, const Variable *original)
{
    const Schema *schema = original->type->schema;
    Type type = *original->type;
    type.cache = CLONE(arena, Cache, type.cache);
    type.cache->has_bucket_list = true;
    FOR_EACH (index, schema->key)
        ARRAY_PUSH(arena, type.cache->bucket,
                   (NameRef){schema->columns.items[*index].name, original->pos, *index});
    Variable *variable = CLONE(arena, Variable, original);
    variable->written = variable->type = type_new(arena, type);
    return variable;
}

// An input that is retained or joined gets a window, and with it its key again.
static void check_coalescing(Migration *migration, const Element *element, const Source *input,
                             const Variable *variable)
{
    if (variable->type->cache->is_coalescing && variable->type->schema->key.count && !input->keep &&
        ((const Element *)element->base.origin)->stream_kind != STREAM_JOIN)
        report(migration->context, DIAG_NOT_CONVERTIBLE, variable->pos,
               "'%s' coalesces by the key of '%s', which is stateless and so has no key in ESP",
               variable->name->text, input->name->text);
}

// The element's declarations are copies of its own by now.
void spell_out_buckets(Migration *migration, Element *element)
{
    const Sources *inputs = element_sources((const Element *)element->base.origin, 0);
    for (uint32_t i = 0; element->locals && i < element->locals->block.statements.count; i++) {
        Stmt *stmt = element->locals->block.statements.items[i];
        if (stmt->kind != STMT_VARIABLES)
            continue;
        FOR_EACH (declarator, stmt->declarators) {
            const Type *type = declarator->variable->type;
            const Source *input =
                type && type->kind == TYPE_CACHE ? &inputs->items[type->cache->input.index] : NULL;
            if (!input || !input->element || input->element->shape != SHAPE_STREAM)
                continue;
            check_coalescing(migration, element, input, declarator->variable);
            if (!type->cache->has_bucket_list)
                declarator->variable = with_key_as_bucket(migration->arena, declarator->variable);
        }
    }
}
