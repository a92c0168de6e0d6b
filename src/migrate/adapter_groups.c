// StartUp. In CCL each adapter names its group, and one ADAPTER START, after them all, lists each group
// that has an adapter exactly once.
#include "migrate/adapters.h"

#include "base/suggest.h"

// The connections of one name. Aleri needs a name to be unique only within its stream.
typedef struct Namesakes {
    Definitions adapters; // none if they could not be converted
    const Name *group;
} Namesakes;

static NameMap index_connections(Migration *migration, const Definitions *adapters)
{
    NameMap by_name = {0};
    FOR_EACH (entry, migration->model->definitions)
        if ((*entry)->kind == DEFINITION_ADAPTER && (*entry)->name)
            name_map_set(migration->arena, &by_name, (*entry)->name, NEW(migration->arena, Namesakes));
    FOR_EACH (adapter, *adapters) {
        const Name *name = (*adapter)->origin->name;
        Namesakes *namesakes = name ? name_map_get(&by_name, name) : NULL;
        if (namesakes)
            ARRAY_PUSH(migration->arena, namesakes->adapters, *adapter);
    }
    return by_name;
}

// Null if the reference adds nothing to the group.
static Namesakes *find_member(Context *context, const NameMap *connections, NameRef member, const Name *group)
{
    Namesakes *namesakes = name_map_get(connections, member.name);
    if (!namesakes) {
        Suggestion suggestion = suggestion_for(context, member.name->text);
        suggest_from_map(&suggestion, connections);
        suggestion_give(&suggestion, report(context, DIAG_UNKNOWN_CONNECTION, member.pos,
                                            "there is no connection '%s'", member.name->text));
        return NULL;
    }
    if (namesakes->group) {
        if (namesakes->group != group)
            report(context, DIAG_DUPLICATE, member.pos, "'%s' is in the group '%s' already",
                   member.name->text, namesakes->group->text);
        return NULL;
    }
    namesakes->group = group;
    if (namesakes->adapters.count > 1) {
        Diagnostic *diagnostic = report(context, DIAG_ADAPTER_DIFFERS, member.pos,
                                        "%u connections are called '%s', and all join '%s'",
                                        namesakes->adapters.count, member.name->text, group->text);
        diagnostic_advise(context, diagnostic, "If you mean just one, give it a name of its own.");
    }
    return namesakes;
}

static void add_group(Migration *migration, Start *start, const AdapterGroup *original,
                      const NameMap *connections, NameMap *taken)
{
    AdapterGroup group = {.name = {.pos = original->name.pos}, .is_manual = original->is_manual};
    FOR_EACH (member, original->members) {
        const Namesakes *namesakes =
            find_member(migration->context, connections, *member, original->name.name);
        if (!namesakes || !namesakes->adapters.count)
            continue;
        if (!group.name.name)
            group.name.name = claim_name(migration, taken, original->name, "group");
        FOR_EACH (adapter, namesakes->adapters)
            ((Adapter *)*adapter)->group = group.name;
    }
    if (group.name.name) {
        settle_name(migration, group.name.name, group.name.pos);
        ARRAY_PUSH(migration->arena, start->groups, group);
    } else if (!original->members.count) {
        report(migration->context, DIAG_UNUSED_CONNECTOR, original->name.pos,
               "the group '%s' is empty, so it is left out", original->name.name->text);
    }
}

void migrate_groups(Migration *migration, const Definitions *adapters, NameMap *taken)
{
    Start *start = NULL;
    NameMap connections = {0}, groups = {0};
    FOR_EACH (entry, migration->model->definitions) {
        const Start *original = DEFINITION_AS(Start, DEFINITION_START, *entry);
        if (!original)
            continue;
        if (!start) {
            connections = index_connections(migration, adapters);
            start =
                definition_new(migration->arena, sizeof *start, DEFINITION_START, NULL, original->base.pos);
            start->base.origin = &original->base;
        }
        start->base.comments = comments_join(migration->arena, start->base.comments, original->base.comments);
        FOR_EACH (group, original->groups) {
            const Name *name = migration->context->subject = group->name.name;
            if (name_map_get(&groups, name))
                report(migration->context, DIAG_DUPLICATE, group->name.pos, "'%s' is defined twice",
                       name->text);
            name_map_set(migration->arena, &groups, name, name);
            add_group(migration, start, group, &connections, taken);
        }
    }
    if (!start || (!start->groups.count && !start->base.comments))
        return;
    start->base.is_broken = !start->groups.count; // leaves just its comments
    add_definition(migration, &start->base);
}
