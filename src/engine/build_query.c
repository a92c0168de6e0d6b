// Connects an element's node to its inputs. A window for each KEEP in FROM, and a node for each join but the
// last, come between them.
#include "engine/builder.h"

#include "engine/producers.h"
#include "engine/retention.h"
#include "interp/cache.h"
#include "sema/join_key.h"

void build_copy(Builder *builder, Node *node, Node *input, Expr *filter)
{
    node_connect(input, node);
    scan_new(node, &(Select){.copies_all = true, .where = filter}, (Feed){input, 0, 1}, &builder->compiler);
}

// KEEP on a stream gives it a window whose rows are told apart by their arrival, unless it has a key.
static Node *input_for(Builder *builder, const Source *source, bool needs_rows)
{
    Node *input = g_hash_table_lookup(builder->instance->nodes, source->element);
    const bool is_limited = source->keep && source->keep->kind != KEEP_ALL;
    const Shape shape = input->relation.shape;
    if (!is_limited &&
        (shape == SHAPE_WINDOW ||
         (!source->keep && (!needs_rows || (shape == SHAPE_STREAM && !input->relation.schema->key.count)))))
        return input;
    Node *window = builder_node_new(builder, input->relation.schema, SHAPE_WINDOW);
    if (input->relation.schema->key.count)
        build_copy(builder, window, input, NULL);
    else
        numbering_new(window, input);
    node_connect(input, window);
    window->retention = retention_new(window, source->keep, &builder->compiler);
    node_enlist(window);
    return window;
}

static Feed tuples_of(Builder *builder, const Join *join, Feed left, Feed right)
{
    const bool has_stream =
        left.node->relation.shape == SHAPE_STREAM || right.node->relation.shape == SHAPE_STREAM;
    Node *node = builder_node_new(builder, join_tuple_schema(builder_arena(builder), left, right),
                                  has_stream ? SHAPE_STREAM : SHAPE_WINDOW);
    node->allows_null_keys = true;
    join_new(node, join, left, right, NULL, NULL, &builder->compiler);
    node_connect(left.node, node);
    node_connect(right.node, node);
    node_enlist(node);
    return (Feed){node, left.first, right.end};
}

// What a full join's key was written as, if the options have it merged in `select`.
static const Expr *merge_full_join_keys(Builder *builder, Select *select)
{
    if (!builder->instance->engine->options.merges_full_join_keys ||
        builder->element->stream_kind != STREAM_JOIN || !join_is_sound(select))
        return NULL;
    const Item *key =
        join_merge_keys(builder_arena(builder), select, join_analyze(builder_arena(builder), select));
    return key ? key->expr : NULL;
}

// Only an element's first list of inputs can have event caches.
static Node **inputs_for(Builder *builder, Node *node, const Sources *sources, bool needs_rows)
{
    Node **inputs = NEW_MANY(builder_arena(builder), Node *, sources->count);
    for (uint32_t i = 0; i < sources->count; i++)
        inputs[i] = input_for(builder, &sources->items[i], needs_rows);
    if (sources != element_sources(builder->element, 0))
        return inputs;
    FOR_EACH (cache, builder->compiler.caches) {
        ARRAY_PUSH(builder_arena(builder), node->caches, (CacheFeed){*cache, inputs[cache_source(*cache)]});
        node_connect(inputs[cache_source(*cache)], node);
    }
    return inputs;
}

void build_query(Builder *builder, Node *node, const Select *written)
{
    Node **inputs = inputs_for(builder, node, &written->sources, written->joins.count > 0);
    if (node->caches.count && !node->producers.count &&
        (written->matching || written->joins.count || written->grouping))
        cache_feeder_new(node);
    if (written->matching) {
        for (uint32_t i = 0; i < written->sources.count; i++)
            node_connect(inputs[i], node);
        matching_new(node, written, inputs, &builder->compiler);
        return;
    }
    Select *merged = written->joins.count ? CLONE(builder_arena(builder), Select, written) : NULL;
    const Expr *unmerged_key = merged ? merge_full_join_keys(builder, merged) : NULL;
    const Select *select = merged ? merged : written;
    Feed feeds[LIMIT_JOIN_SOURCES] = {0}; // each side, at the number of its first source
    for (uint32_t i = 0; i < select->sources.count; i++)
        feeds[i] = (Feed){inputs[i], i, i + 1};
    FOR_EACH (join, select->joins) {
        const Feed left = feeds[join->first], right = feeds[join->middle];
        if (join != &ARRAY_LAST(select->joins) || select->grouping) {
            feeds[join->first] = tuples_of(builder, join, left, right);
            continue;
        }
        node_connect(left.node, node);
        node_connect(right.node, node);
        join_new(node, join, left, right, select, unmerged_key, &builder->compiler);
        return;
    }
    node_connect(feeds[0].node, node);
    (select->grouping ? aggregation_new : scan_new)(node, select, feeds[0], &builder->compiler);
}

void build_flex(Builder *builder, Node *node, const Flex *flex)
{
    Node **inputs = inputs_for(builder, node, &flex->inputs, false);
    for (uint32_t i = 0; i < flex->inputs.count; i++)
        node_connect(inputs[i], node);
    flex_new(node, flex, inputs, &builder->compiler);
}
