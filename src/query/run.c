// A query runs on the engine's closures and groups. Unlike a window, it keeps duplicates and null keys, and
// works out a group's row only when asked.
#include "query/query.h"

#include "engine/group.h"

struct Plan {
    Machine *machine;
    const Query *query;
    const Closure *where, *having;
    ARRAY(const Closure *) outputs; // the items, then what the rows are ordered by
    Groups groups;
    RecordPool pool;
    Rows rows;
};

Plan *plan_new(Sandbox *sandbox, const Query *query)
{
    Machine *machine = &sandbox->machine;
    Compiler compiler = sandbox_compiler(sandbox);
    Plan *plan = NEW(&machine->arena, Plan);
    *plan = (Plan){machine, query, compile_expr(&compiler, query->select.where), .groups = {machine}};
    FOR_EACH (item, query->select.items)
        ARRAY_PUSH(&machine->arena, plan->outputs, compile_expr(&compiler, item->expr));
    FOR_EACH (ordering, query->order)
        ARRAY_PUSH(&machine->arena, plan->outputs, compile_expr(&compiler, ordering->expr));
    if (query->select.grouping) {
        plan->having = compile_expr(&compiler, query->select.grouping->having);
        groups_init(&plan->groups, query->select.grouping, &compiler);
    }
    if (!sandbox_accept(sandbox, &compiler))
        return NULL;
    plan->pool = (RecordPool){.arena = &machine->arena, .width = plan->outputs.count};
    plan->rows = rows_new(query->schema);
    return plan;
}

void plan_finish(Plan *plan)
{
    groups_finish(&plan->groups);
    rows_finish(&plan->rows);
}

static void give_row(Plan *plan)
{
    const Row row = {record_new(&plan->pool), OPCODE_INSERT};
    for (uint32_t i = 0; i < plan->outputs.count; i++)
        row.record->fields[i] = value_retain(evaluate(plan->outputs.items[i], plan->machine));
    if (plan->machine->fault.is_set)
        record_release(row.record);
    else
        g_array_append_val(plan->rows.items, row);
}

static bool needs_members(const Groups *groups, const Group *group)
{
    for (uint32_t i = 0; i < groups->aggregates.count; i++)
        if (!group->accumulators[i])
            return true;
    return false;
}

// A group's first row is always kept, since the items read the grouped columns from it.
static void add_to_group(Plan *plan, const Record *row)
{
    Groups *groups = &plan->groups;
    for (uint32_t i = 0; i < groups->inputs.count; i++)
        groups->values[i] = evaluate(groups->inputs.items[i], plan->machine);
    if (plan->machine->fault.is_set)
        return;
    Group *group = groups_touch(groups, groups->values);
    if (!group->size || needs_members(groups, group))
        member_append(&group->head, &contribution_new(groups, group, row, groups->values)->member);
    group_add(groups, group, groups->values);
}

void plan_feed(Plan *plan, const Record *row)
{
    Machine *machine = plan->machine;
    const uint32_t mark = machine->held.count;
    machine_start_event(machine);
    machine->rows[0] = row;
    const bool passes = !plan->where || value_is_true(evaluate(plan->where, machine));
    if (passes && plan->query->select.grouping)
        add_to_group(plan, row);
    else if (passes)
        give_row(plan);
    machine_release(machine, mark);
}

static void give_group(Plan *plan, const Group *group)
{
    Machine *machine = plan->machine;
    const uint32_t mark = machine->held.count;
    machine_start_event(machine);
    machine->rows[0] = group->size ? ((const Contribution *)group->head.next)->row : NULL;
    group_results(&plan->groups, group, &group->head);
    if (!plan->having || value_is_true(evaluate(plan->having, machine)))
        give_row(plan);
    machine_release(machine, mark);
}

static int compare_rows(const void *left, const void *right, void *data)
{
    const Query *query = data;
    const Row *a = left, *b = right;
    const uint32_t first = query->select.items.count;
    return orderings_compare(query->order.items, query->order.count, a->record->fields + first,
                             b->record->fields + first);
}

Rows plan_flush(Plan *plan)
{
    FOR_EACH (group, plan->groups.touched)
        if (!plan->machine->fault.is_set)
            give_group(plan, *group);
    groups_settle(&plan->groups);
    const Rows rows = plan->rows;
    plan->rows = rows_new(plan->query->schema);
    g_array_sort_with_data(rows.items, compare_rows, (void *)plan->query); // stable
    return rows;
}

static bool feed_cells(Sandbox *sandbox, Plan *plan)
{
    const Exprs cells = plan->query->cells;
    RecordPool *pool = machine_pool(plan->machine, source_schema(plan->query->select.sources.items));
    bool is_sound = true;
    for (uint32_t first = 0; is_sound && first < cells.count; first += pool->width) {
        Record *row = record_new(pool);
        for (uint32_t i = 0; is_sound && i < pool->width; i++)
            is_sound = sandbox_store(sandbox, cells.items[first + i], &row->fields[i]);
        if (is_sound)
            plan_feed(plan, row);
        record_release(row);
        is_sound &= !plan->machine->fault.is_set;
    }
    return is_sound;
}

bool query_run(Sandbox *sandbox, const Query *query, const Rows *source, Rows *result)
{
    Plan *plan = plan_new(sandbox, query);
    *result = (Rows){0};
    if (!plan)
        return false;
    const bool is_fed = !query->cells.count || feed_cells(sandbox, plan);
    if (!query->select.sources.count)
        plan_feed(plan, NULL);
    for (uint32_t i = 0; source && i < source->items->len && !sandbox->machine.fault.is_set; i++)
        plan_feed(plan, rows_at(source, i)->record);
    if (query->select.grouping && !query->select.grouping->by.count)
        groups_touch(&plan->groups, plan->groups.values); // the one group is there even with no rows
    if (is_fed)
        *result = plan_flush(plan);
    plan_finish(plan);
    if (sandbox_check(sandbox) && is_fed)
        return true;
    rows_finish(result);
    return false;
}

bool query_run_over(Sandbox *sandbox, const Query *query, const Engine *engine, const Rows *emitted,
                    Rows *result)
{
    const Relation *relation = query_element(query) ? engine_relation(engine, query_element(query)) : NULL;
    if (!relation)
        return query_run(sandbox, query, NULL, result);
    const char *obstacle = relation->obstacle.reason || relation->shape == SHAPE_WINDOW || emitted
                               ? relation->obstacle.reason
                               : "it is a stream, and keeps none";
    if (obstacle) {
        const Source *source = query->select.sources.items;
        report(sandbox->context, DIAG_EVALUATION, source->pos, "'%s' has no rows to query: %s",
               source->name->text, obstacle);
        *result = (Rows){0};
        return false;
    }
    Rows held = rows_of(relation);
    const bool has_result =
        query_run(sandbox, query, relation->shape == SHAPE_WINDOW ? &held : emitted, result);
    rows_finish(&held);
    return has_result;
}
