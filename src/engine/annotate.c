// What can be known of a node only once all of them are connected.
#include "engine/builder.h"

static bool is_timed(const Node *node)
{
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->next_due)
            return true;
    return node->retention || node->ager;
}

// A row's stamp would show when it was made.
static bool is_unseen(const Node *node)
{
    return node->engine->options.settles_windows && node->relation.shape == SHAPE_WINDOW &&
           !node->readers.count && !is_timed(node) && !node->engine->stamps_rows;
}

static bool has_same_key(const Node *a, const Node *b)
{
    const Indexes x = a->relation.table.key, y = b->relation.table.key;
    for (uint32_t i = 0; i < MIN(x.count, y.count); i++)
        if (a->relation.schema->columns.items[x.items[i]].name !=
            b->relation.schema->columns.items[y.items[i]].name)
            return false;
    return x.count && x.count == y.count;
}

bool node_add_lookup(Node *node, Lookup lookup)
{
    enum { MOST_LOOKUPS = 12 };
    if (!node->is_entrance || node->lookups.count == MOST_LOOKUPS)
        return false;
    FOR_EACH (known, node->lookups)
        if (known->table == lookup.table && known->variable == lookup.variable &&
            *known->places == *lookup.places)
            return false;
    ARRAY_PUSH(&node->machine->arena, node->lookups, lookup);
    return true;
}

// A guess, which only prefetching rests on: a window with the key's names below an input has the event's key.
static void add_same_keyed(Node *input, const Node *node)
{
    if (has_same_key(input, node) &&
        node_add_lookup(input, (Lookup){&node->relation.table, .places = input->relation.table.key.items}))
        FOR_EACH (reader, node->readers)
            add_same_keyed(input, *reader);
}

// random() must not depend on how an element is split, so a helper takes after the element that it serves.
static void inherit_identity(Node *node)
{
    if (node->relation.element && node->relation.element->visibility == VISIBILITY_LOCAL &&
        node->readers.count == 1)
        node->actor.identity = node->readers.items[0]->actor.identity;
}

void annotate_nodes(Engine *engine)
{
    if (engine->stamps_rows)
        machine_stamp_records(&engine->machine);
    for (uint32_t i = engine->nodes.count; i-- > 0;)
        inherit_identity(engine->nodes.items[i]);
    FOR_EACH (node, engine->nodes) {
        if (is_timed(*node) && !(*node)->relation.obstacle.reason)
            ARRAY_PUSH(&engine->machine.arena, engine->timed, *node);
        (*node)->is_unseen = is_unseen(*node);
        if ((*node)->is_entrance)
            add_same_keyed(*node, *node);
    }
}
