// What can't be run leaves out all that depends on it: its readers, and whoever names a global that it might
// have changed. Nothing then runs on a value that it would not really have had.
#include "engine/builder.h"

typedef ARRAY(Node *) Nodes;

static void leave_out(Node *node, const Node *cause, Nodes *pending)
{
    if (node->relation.obstacle.reason)
        return;
    node->relation.obstacle = cause->relation.obstacle;
    node->relation.cause = cause->relation.cause ? cause->relation.cause : &cause->relation;
    ARRAY_PUSH(&node->machine->arena, *pending, node);
}

static GHashTable *users_by_global(Engine *engine)
{
    GHashTable *users = g_hash_table_new(NULL, NULL);
    FOR_EACH (node, engine->nodes) {
        FOR_EACH (use, (*node)->global_uses) {
            Nodes *list = g_hash_table_lookup(users, use->place);
            if (!list)
                g_hash_table_insert(users, (void *)use->place, list = NEW(&engine->machine.arena, Nodes));
            ARRAY_PUSH(&engine->machine.arena, *list, *node);
        }
    }
    return users;
}

void leave_out_dependents(Engine *engine)
{
    Nodes pending = {0};
    FOR_EACH (node, engine->nodes)
        if ((*node)->relation.obstacle.reason)
            ARRAY_PUSH(&engine->machine.arena, pending, *node);
    g_autoptr(GHashTable) users = pending.count ? users_by_global(engine) : NULL;
    while (pending.count) {
        const Node *cause = pending.items[--pending.count];
        FOR_EACH (reader, cause->readers)
            leave_out(*reader, cause, &pending);
        FOR_EACH (use, cause->global_uses) {
            const Nodes *list = use->may_change ? g_hash_table_lookup(users, use->place) : NULL;
            // A declaration runs before any element, so only another declaration can spoil it.
            for (uint32_t i = 0; list && i < list->count; i++)
                if (list->items[i]->relation.element || !cause->relation.element)
                    leave_out(list->items[i], cause, &pending);
        }
    }
}

Diagnostic *relation_report_obstacle(Context *context, DiagnosticCode code, const Relation *relation)
{
    const Name *name = relation->element->base.name;
    const Element *cause = relation->cause ? relation->cause->element : relation->element;
    const char *link = cause == relation->element ? ""
                       : cause
                           ? arena_format(&context->arena, ", as it depends on '%s'", cause->base.name->text)
                           : ", as it depends on a global declaration";
    Diagnostic *diagnostic = report(
        context, code, cause == relation->element ? relation->obstacle.pos : relation->element->base.pos,
        "'%s' can't be run%s: %s", name->text, link, relation->obstacle.reason);
    diagnostic->subject = name;
    return diagnostic;
}
