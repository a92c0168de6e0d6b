#include "engine/group.h"

void groups_init(Groups *groups, const Grouping *grouping, Compiler *compiler)
{
    Arena *arena = &compiler->machine->arena;
    *groups = (Groups){compiler->machine, .has_accumulators = !grouping->filter && !grouping->order.count};
    FOR_EACH (key, grouping->by) {
        ARRAY_PUSH(arena, groups->table.key, groups->inputs.count);
        ARRAY_PUSH(arena, groups->inputs, compile_expr(compiler, *key));
    }
    FOR_EACH (aggregate, compiler->aggregates) {
        ARRAY_PUSH(arena, groups->aggregates, *aggregate);
        (*aggregate)->offset = groups->inputs.count;
        for (uint32_t i = 0; i < (*aggregate)->count; i++)
            ARRAY_PUSH(arena, groups->inputs, (*aggregate)->arguments[i]);
    }
    compiler->aggregates.count = 0;
    FOR_EACH (ordering, grouping->order)
        ARRAY_PUSH(arena, groups->inputs, compile_expr(compiler, ordering->expr));
    groups->key_pool = CLONE(arena, RecordPool, &((RecordPool){.arena = arena, .width = grouping->by.count}));
    groups->values = NEW_MANY(arena, Value, groups->inputs.count);
    groups->results = NEW_MANY(arena, Value, groups->aggregates.count);
}

int orderings_compare(const Ordering *orderings, uint32_t count, const Value *a, const Value *b)
{
    for (uint32_t i = 0; i < count; i++) {
        const int order = value_compare(a[i], b[i]);
        if (order)
            return orderings[i].is_descending ? -order : order;
    }
    return 0;
}

static Group *group_new(Groups *groups, Key key)
{
    Record *values = record_new(groups->key_pool);
    for (uint32_t i = 0; i < groups->key_pool->width; i++)
        values->fields[i] = value_retain(key.values[i]);
    Group *group = g_malloc0(sizeof *group + groups->aggregates.count * sizeof(Accumulator *));
    group->entry = table_add(&groups->table, key, values);
    group->head.next = group->head.previous = &group->head;
    for (uint32_t i = 0; groups->has_accumulators && i < groups->aggregates.count; i++)
        group->accumulators[i] = accumulator_new(groups->aggregates.items[i]);
    return *ANNEX_ITEM(Group *, &groups->by_entry, group->entry) = group;
}

Group *groups_touch(Groups *groups, const Value *values)
{
    const Key key = table_key(&groups->table, values);
    const EntryId id = table_find(&groups->table, key);
    Group *group = id ? *ANNEX_ITEM(Group *, &groups->by_entry, id) : group_new(groups, key);
    if (!group->is_touched)
        ARRAY_PUSH(&groups->machine->arena, groups->touched, group);
    group->is_touched = true;
    return group;
}

void group_add(const Groups *groups, Group *group, const Value *values)
{
    group->size++;
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        if (group->accumulators[i])
            accumulator_add(group->accumulators[i], values + groups->aggregates.items[i]->offset);
}

void group_remove(const Groups *groups, Group *group, const Value *values)
{
    group->size--;
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        if (group->accumulators[i])
            accumulator_remove(group->accumulators[i], values + groups->aggregates.items[i]->offset);
}

void group_commit(const Groups *groups, Group *group)
{
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        accumulator_commit(group->accumulators[i]);
}

void group_results(const Groups *groups, const Group *group, const Member *head)
{
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        groups->results[i] = group->accumulators[i]
                                 ? accumulator_result(group->accumulators[i], groups->machine)
                                 : aggregate_fold(groups->aggregates.items[i], head, groups->machine);
    groups->machine->aggregates = groups->results;
}

static void group_free(Groups *groups, Group *group)
{
    for (Member *member = group->head.next, *next; member != &group->head; member = next) {
        next = member->next;
        contribution_free(groups, (Contribution *)member);
    }
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        if (group->accumulators[i])
            accumulator_free(group->accumulators[i]);
    table_remove(&groups->table, group->entry);
    g_free(group);
}

void groups_settle(Groups *groups)
{
    FOR_EACH (group, groups->touched) {
        (*group)->is_touched = false;
        if (!(*group)->size)
            group_free(groups, *group);
    }
    groups->touched.count = 0;
}

void groups_finish(Groups *groups)
{
    for (EntryId id; (id = table_next(&groups->table, 0));)
        group_free(groups, *ANNEX_ITEM(Group *, &groups->by_entry, id));
    table_finish(&groups->table);
    annex_finish(&groups->by_entry);
}

Contribution *contribution_new(const Groups *groups, Group *group, const Record *row, const Value *values)
{
    Contribution *contribution = g_malloc(sizeof *contribution + groups->inputs.count * sizeof(Value));
    *contribution = (Contribution){{.values = contribution->values}, group, record_retain(row)};
    for (uint32_t i = 0; i < groups->inputs.count; i++)
        contribution->values[i] = value_retain(values[i]);
    return contribution;
}

void contribution_free(const Groups *groups, Contribution *contribution)
{
    for (uint32_t i = 0; i < groups->inputs.count; i++)
        value_release(contribution->values[i]);
    record_release(contribution->row);
    g_free(contribution);
}
