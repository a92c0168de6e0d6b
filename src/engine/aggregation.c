// GROUP BY. A row's contribution is added to its group and later taken back out, and each group that is
// touched gives its row anew.
//
// Where nothing can fail and every function has a running state, a contribution is worked out again from the
// old row. Otherwise it is remembered, so that only what was really added is ever taken out.
//
// In the first case, rows that nobody looks at meanwhile wait until a group is emptied or the engine settles.
#include "engine/group.h"
#include "engine/producers.h"

typedef struct Edit {
    Contribution *contribution;
    bool is_addition;
} Edit;

typedef struct Aggregation {
    Producer base;
    Feed feed;
    const Grouping *grouping;
    Groups groups;
    const Closure *where, *filter, *having;
    const Closure **items;
    uint32_t *key_of_item; // which of GROUP BY's values each item is, or NOT_FOUND

    bool remembers, needs_members; // a function is worked out from them, so even a stream's are all kept
    bool may_wait;
    bool has_emptied; // a group in this wave, which must go now, or such groups would pile up
    Table remembered; // by the input's key
    Annex by_entry;
    ARRAY(Edit) edits;  // in this wave
    ARRAY(Member) view; // of the group being worked out, ordered and filtered
} Aggregation;

static Machine *machine_of(const Aggregation *aggregation)
{
    return aggregation->base.node->machine;
}

static bool reads_stream(const Aggregation *aggregation)
{
    return aggregation->feed.node->relation.shape == SHAPE_STREAM;
}

// False if the row is filtered out or has a null key.
static bool work_out(Aggregation *aggregation, const Record *row)
{
    Machine *machine = machine_of(aggregation);
    feed_bind(&aggregation->feed, row, machine);
    if (aggregation->where && !value_is_true(evaluate(aggregation->where, machine)))
        return false;
    for (uint32_t i = 0; i < aggregation->groups.inputs.count; i++) {
        aggregation->groups.values[i] = evaluate(aggregation->groups.inputs.items[i], machine);
        if (i < aggregation->grouping->by.count && value_is_null(aggregation->groups.values[i]) &&
            !aggregation->base.node->allows_null_keys)
            return false;
    }
    return !machine->fault.is_set;
}

// A contribution that is taken out keeps its links, so that edits undone in reverse restore the order.
static void set_present(Aggregation *aggregation, Contribution *contribution, bool is_present)
{
    Member *member = &contribution->member;
    member->previous->next = is_present ? member : member->next;
    member->next->previous = is_present ? member : member->previous;
    (is_present ? group_add : group_remove)(&aggregation->groups, contribution->group, contribution->values);
    if (reads_stream(aggregation))
        return;
    Table *remembered = &aggregation->remembered;
    const Key key = table_key(remembered, contribution->row->fields);
    if (is_present)
        *ANNEX_ITEM(Contribution *, &aggregation->by_entry,
                    table_add(remembered, key, record_retain(contribution->row))) = contribution;
    else
        table_remove(remembered, table_find(remembered, key));
}

static void edit(Aggregation *aggregation, Contribution *contribution, bool is_addition)
{
    set_present(aggregation, contribution, is_addition);
    ARRAY_PUSH(&machine_of(aggregation)->arena, aggregation->edits, (Edit){contribution, is_addition});
}

static void forget(Aggregation *aggregation, const Record *row)
{
    const EntryId id = table_find(&aggregation->remembered, table_key(&aggregation->remembered, row->fields));
    if (!id)
        return;
    Contribution *contribution = *ANNEX_ITEM(Contribution *, &aggregation->by_entry, id);
    groups_touch(&aggregation->groups, contribution->values);
    edit(aggregation, contribution, false);
}

static void take_out(Aggregation *aggregation)
{
    Groups *groups = &aggregation->groups;
    Group *group = groups_touch(groups, groups->values);
    group_remove(groups, group, groups->values);
    aggregation->has_emptied |= !group->size;
}

static void take_change(Aggregation *aggregation, const Change *change)
{
    Groups *groups = &aggregation->groups;
    if (aggregation->remembers)
        forget(aggregation, change->after ? change->after : change->before);
    else if (change->before && work_out(aggregation, change->before))
        take_out(aggregation);
    if (!change->after || !work_out(aggregation, change->after))
        return;
    Group *group = groups_touch(groups, groups->values);
    if (!aggregation->remembers) {
        group_add(groups, group, groups->values);
        if (reads_stream(aggregation))
            group_commit(groups, group);
        return;
    }
    Contribution *contribution = contribution_new(groups, group, change->after, groups->values);
    contribution->member.next = &group->head;
    contribution->member.previous = group->head.previous;
    edit(aggregation, contribution, true);
}

static const Record *row_of(const Member *member)
{
    return ((const Contribution *)((const char *)member->values - offsetof(Contribution, values)))->row;
}

static int compare_members(const void *left, const void *right, void *data)
{
    const Aggregation *aggregation = data;
    const Member *a = left, *b = right;
    const uint32_t count = aggregation->grouping->order.count,
                   first = aggregation->groups.inputs.count - count;
    return orderings_compare(aggregation->grouping->order.items, count, a->values + first, b->values + first);
}

// Rings the group's rows around `head`, in their order and without those that the filter refuses.
static void make_view(Aggregation *aggregation, const Group *group, Member *head)
{
    Machine *machine = machine_of(aggregation);
    aggregation->view.count = 0;
    for (const Member *member = group->head.next; member != &group->head; member = member->next)
        ARRAY_PUSH(&machine->arena, aggregation->view, *member);
    if (aggregation->view.count)
        g_qsort_with_data(aggregation->view.items, (int)aggregation->view.count, sizeof(Member),
                          compare_members, aggregation); // stable
    head->next = head->previous = head;
    FOR_EACH (member, aggregation->view) {
        machine->rank = ARRAY_INDEX(aggregation->view, member);
        feed_bind(&aggregation->feed, row_of(member), machine);
        if (!aggregation->filter || value_is_true(evaluate(aggregation->filter, machine)))
            member_append(head, member);
    }
}

// Works out the group's aggregates, and makes its last row the current one. False if the group gives no row.
static bool prepare(Aggregation *aggregation, const Group *group)
{
    Machine *machine = machine_of(aggregation);
    const Groups *groups = &aggregation->groups;
    Member view;
    const Member *head = groups->has_accumulators ? &group->head : &view;
    if (!groups->has_accumulators)
        make_view(aggregation, group, &view);
    if (!group->size || (aggregation->remembers && head->next == head))
        return false;
    feed_bind(&aggregation->feed, aggregation->remembers ? row_of(head->previous) : NULL, machine);
    group_results(groups, group, head);
    return !aggregation->having || value_is_true(evaluate(aggregation->having, machine));
}

static void give_row(Aggregation *aggregation, const Group *group)
{
    Node *node = aggregation->base.node;
    const Value *key = aggregation->groups.table.entries[group->entry].row->fields;
    const bool has_row = prepare(aggregation, group);
    Record *row = record_new(node->pool);
    for (uint32_t i = 0; i < node->pool->width; i++) {
        if (aggregation->key_of_item[i] != NOT_FOUND)
            row->fields[i] = value_retain(value_convert(node->machine, node->relation.element->base.pos,
                                                        key[aggregation->key_of_item[i]],
                                                        node->relation.schema->columns.items[i].type));
        else if (has_row)
            row->fields[i] = value_retain(evaluate(aggregation->items[i], node->machine));
    }
    node_queue(node, has_row ? OPCODE_UPSERT : OPCODE_SAFEDELETE, row);
}

static bool is_waiting(const Aggregation *aggregation)
{
    return aggregation->may_wait && aggregation->base.node->is_unseen && !aggregation->has_emptied;
}

static void run(Producer *producer)
{
    Aggregation *aggregation = (Aggregation *)producer;
    Machine *machine = producer->node->machine;
    FOR_EACH (change, aggregation->feed.node->relation.changes) {
        if (!machine->fault.is_set)
            take_change(aggregation, change);
        machine_release(machine, 0);
    }
    if (is_waiting(aggregation))
        return;
    FOR_EACH (group, aggregation->groups.touched) {
        if (!machine->fault.is_set)
            give_row(aggregation, *group);
        machine_release(machine, 0);
    }
}

// Nothing is ever taken back out of a stream's group, so its accumulators need only the newest row.
static void drop_older(Aggregation *aggregation, Group *group)
{
    group_commit(&aggregation->groups, group);
    for (Member *oldest; (oldest = group->head.next) != group->head.previous;) {
        group->head.next = oldest->next;
        oldest->next->previous = &group->head;
        contribution_free(&aggregation->groups, (Contribution *)oldest);
    }
}

static void settle(Producer *producer, bool is_accepted)
{
    Aggregation *aggregation = (Aggregation *)producer;
    if (is_waiting(aggregation))
        return;
    aggregation->has_emptied = false;
    while (aggregation->edits.count) {
        const Edit last = aggregation->edits.items[--aggregation->edits.count];
        if (!is_accepted)
            set_present(aggregation, last.contribution, !last.is_addition);
        if (last.is_addition != is_accepted)
            contribution_free(&aggregation->groups, last.contribution);
    }
    if (aggregation->remembers && reads_stream(aggregation) && !aggregation->needs_members)
        FOR_EACH (group, aggregation->groups.touched)
            drop_older(aggregation, *group);
    groups_settle(&aggregation->groups);
}

static void finish(Producer *producer)
{
    Aggregation *aggregation = (Aggregation *)producer;
    groups_finish(&aggregation->groups);
    table_finish(&aggregation->remembered);
    annex_finish(&aggregation->by_entry);
}

static bool has_free_column(const Expr *expr)
{
    for (; expr && !(expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_AGGREGATE);
         expr = expr->count ? expr->operands[0] : NULL) {
        for (uint32_t i = 1; i < expr->count; i++)
            if (has_free_column(expr->operands[i]))
                return true;
        if (expr->kind == EXPR_COLUMN)
            return true;
    }
    return false;
}

static const Closure *compile_result(Aggregation *aggregation, const Expr *expr, const Closure *code)
{
    aggregation->remembers |= !expr_is_total(expr) || has_free_column(expr);
    return code;
}

static void compile_items(Aggregation *aggregation, const Select *select, Compiler *compiler)
{
    Arena *arena = &compiler->machine->arena;
    const Items items = select_items(arena, select);
    aggregation->items = NEW_MANY(arena, const Closure *, items.count);
    aggregation->key_of_item = NEW_MANY(arena, uint32_t, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        const Expr *expr = items.items[i].expr;
        aggregation->key_of_item[i] = NOT_FOUND;
        FOR_EACH (key, select->grouping->by)
            if (*key == expr || (aggregation->key_of_item[i] == NOT_FOUND && expr_equal(*key, expr)))
                aggregation->key_of_item[i] = ARRAY_INDEX(select->grouping->by, key);
        if (aggregation->key_of_item[i] == NOT_FOUND)
            aggregation->items[i] = compile_result(aggregation, expr, compile_expr(compiler, expr));
    }
    aggregation->having = compile_result(aggregation, select->grouping->having,
                                         compile_condition(compiler, select->grouping->having));
}

static void examine_groups(Aggregation *aggregation)
{
    FOR_EACH (input, aggregation->groups.inputs)
        aggregation->remembers |= !expr_is_total((*input)->expr);
    aggregation->needs_members = !aggregation->groups.has_accumulators;
    FOR_EACH (aggregate, aggregation->groups.aggregates) {
        Accumulator *trial = accumulator_new(*aggregate);
        aggregation->needs_members |= !trial;
        aggregation->remembers |= aggregate_may_fail(*aggregate);
        g_clear_pointer(&trial, accumulator_free);
    }
}

// Otherwise two groups might share a row, and the order in which they gave it would show.
static bool is_keyed_by_group(const Aggregation *aggregation)
{
    const Relation *result = &aggregation->base.node->relation;
    FOR_EACH (by, aggregation->grouping->by) {
        bool is_key = false;
        FOR_EACH (index, result->table.key)
            is_key |= aggregation->key_of_item[*index] == ARRAY_INDEX(aggregation->grouping->by, by);
        if (!is_key)
            return false;
    }
    return result->table.key.count == aggregation->grouping->by.count;
}

// A cast may merge groups, or fail; and one fault would refuse all the rows that had waited.
static bool casts_group_values(const Aggregation *aggregation)
{
    const Columns columns = aggregation->base.node->relation.schema->columns;
    for (uint32_t i = 0; i < columns.count; i++) {
        const uint32_t by = aggregation->key_of_item[i];
        if (by != NOT_FOUND && !type_equal(aggregation->grouping->by.items[by]->type, columns.items[i].type))
            return true;
    }
    return false;
}

// A sum_map() that wraps is warned of, even if it comes back into range.
static bool may_warn(const Groups *groups)
{
    FOR_EACH (aggregate, groups->aggregates) {
        const Expr *call = (*aggregate)->expr;
        if (call->builtin->id == FN_SUM_MAP && (!call->type->value || call->type->value->kind != TYPE_FLOAT))
            return true;
    }
    return false;
}

void aggregation_new(Node *node, const Select *select, Feed feed, Compiler *compiler)
{
    static const ProducerKind kind = {.run = run, .settle = settle, .finish = finish};
    const Grouping *grouping = select->grouping;
    Aggregation *aggregation = producer_new(node, sizeof *aggregation, &kind);
    aggregation->feed = feed;
    aggregation->grouping = grouping;
    aggregation->where = compile_condition(compiler, select->where);
    aggregation->filter = compile_condition(compiler, grouping->filter);
    compile_items(aggregation, select, compiler);
    groups_init(&aggregation->groups, grouping, compiler);
    examine_groups(aggregation);
    aggregation->remembered.key = feed.node->relation.table.key;
    // After a refused block, a delta stream may take back a row that it never gave.
    aggregation->remembers |= aggregation->needs_members || !expr_is_total(select->where) ||
                              feed.node->relation.shape == SHAPE_DELTA ||
                              node->relation.element->selects.count > 1;
    aggregation->may_wait = !may_warn(&aggregation->groups) && !aggregation->remembers &&
                            is_keyed_by_group(aggregation) && !casts_group_values(aggregation);
    node->order = ORDER_BY_KEY;
}
