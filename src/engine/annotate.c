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

// A guess, which only prefetching rests on: a window with the key's names below an input has the event's key.
static void find_same_keyed(Node *input)
{
    for (uint32_t i = 0; i <= input->same_keyed.count; i++)
        FOR_EACH (reader, (i ? input->same_keyed.items[i - 1] : input)->readers)
            if (input->same_keyed.count < MOST_PREFETCHED && has_same_key(input, *reader))
                ARRAY_PUSH(&input->machine->arena, input->same_keyed, *reader);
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
    for (uint32_t i = engine->nodes.count; i-- > 0;)
        inherit_identity(engine->nodes.items[i]);
    FOR_EACH (node, engine->nodes) {
        if (is_timed(*node) && !(*node)->relation.obstacle.reason)
            ARRAY_PUSH(&engine->machine.arena, engine->timed, *node);
        (*node)->is_unseen = is_unseen(*node);
        if ((*node)->is_entrance)
            find_same_keyed(*node);
    }
}
