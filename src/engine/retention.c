#include "engine/retention.h"

// Rows, oldest first.
typedef struct Queue {
    EntryId first, last;
    int64_t count;
    EntryId group; // its entry among the groups of PER, or 0
} Queue;

typedef struct Place {
    Queue *queue; // null while the row is in none
    EntryId previous, next;
    int64_t time;
} Place;

struct Retention {
    Node *node;
    const Keep *keep;
    const Closure *amount_code, *slack_code;
    int64_t amount, slack, period_end;
    Queue all;
    // Age is the same in every group, so only counts have groups.
    Table groups; // a row of each, for its PER columns
    Annex queues, places;
};

Retention *retention_new(Node *node, const Keep *keep, Compiler *compiler)
{
    if (!keep || keep->kind == KEEP_ALL)
        return NULL;
    Retention *retention = NEW(&node->machine->arena, Retention);
    *retention =
        (Retention){node, keep, compile_expr(compiler, keep->amount), compile_expr(compiler, keep->slack)};
    for (uint32_t i = 0; keep->kind == KEEP_ROWS && i < keep->per.count; i++)
        ARRAY_PUSH(&node->machine->arena, retention->groups.key, keep->per.items[i].index);
    node->is_lax = true;
    return retention;
}

void retention_start(Retention *retention)
{
    Machine *machine = retention->node->machine;
    retention->amount = positive_amount(retention->amount_code, machine);
    retention->slack = retention->slack_code ? MAX(evaluate(retention->slack_code, machine).integer, 1) : 1;
    retention->period_end = time_after(machine->now, retention->amount);
}

static Place *place_of(Retention *retention, EntryId id)
{
    return ANNEX_ITEM(Place, &retention->places, id);
}

static Queue *queue_for(Retention *retention, const Record *row)
{
    if (!retention->groups.key.count)
        return &retention->all;
    const Key key = table_key(&retention->groups, row->fields);
    EntryId group = table_find(&retention->groups, key);
    if (!group) {
        group = table_add(&retention->groups, key, record_retain(row));
        *ANNEX_ITEM(Queue *, &retention->queues, group) = g_memdup2(&(Queue){.group = group}, sizeof(Queue));
    }
    return *ANNEX_ITEM(Queue *, &retention->queues, group);
}

static void enqueue(Retention *retention, Queue *queue, EntryId id)
{
    *place_of(retention, id) = (Place){queue, queue->last, 0, retention->node->machine->now};
    *(queue->last ? &place_of(retention, queue->last)->next : &queue->first) = id;
    queue->last = id;
    queue->count++;
}

static void dequeue(Retention *retention, EntryId id)
{
    const Place place = *place_of(retention, id);
    Queue *queue = place.queue;
    if (!queue)
        return;
    *(place.previous ? &place_of(retention, place.previous)->next : &queue->first) = place.next;
    *(place.next ? &place_of(retention, place.next)->previous : &queue->last) = place.previous;
    *place_of(retention, id) = (Place){0};
    if (--queue->count == 0 && queue->group) {
        table_remove(&retention->groups, queue->group);
        g_free(queue);
    }
}

static void evict_oldest(Retention *retention, const Queue *queue)
{
    const EntryId id = queue->first;
    dequeue(retention, id);
    node_delete_row(retention->node, id);
}

// KEEP n SLACK s goes back to n rows on reaching n + s. KEEP EVERY n keeps only the row that passes n.
static void limit_count(Retention *retention, const Queue *queue)
{
    if (queue->count - retention->amount < (retention->keep->is_every ? 1 : retention->slack))
        return;
    while (queue->count > (retention->keep->is_every ? 1 : retention->amount))
        evict_oldest(retention, queue);
}

static int64_t due_time(const Retention *retention)
{
    if (retention->keep->is_every)
        return retention->period_end;
    return time_after(((const Place *)retention->places.items)[retention->all.first].time, retention->amount);
}

int64_t retention_next_due(const Retention *retention)
{
    return retention->keep->kind == KEEP_TIME && retention->all.count ? due_time(retention) : NEVER;
}

static void expire(Retention *retention)
{
    const int64_t now = retention->node->machine->now;
    while (retention_next_due(retention) <= now)
        evict_oldest(retention, &retention->all);
    if (retention->keep->kind == KEEP_TIME && retention->period_end <= now)
        retention->period_end =
            time_after(now - (now - retention->period_end) % retention->amount, retention->amount);
}

void retention_run(Retention *retention)
{
    const Changes *changes = &retention->node->relation.changes;
    const uint32_t count = changes->count; // evictions add more
    for (uint32_t i = 0; i < count; i++)
        dequeue(retention, changes->items[i].entry);
    expire(retention);
    for (uint32_t i = 0; i < count; i++) {
        if (!changes->items[i].after)
            continue;
        Queue *queue = queue_for(retention, changes->items[i].after);
        enqueue(retention, queue, changes->items[i].entry);
        if (retention->keep->kind == KEEP_ROWS)
            limit_count(retention, queue);
    }
}

void retention_finish(Retention *retention)
{
    for (EntryId group = 0; (group = table_next(&retention->groups, group));)
        g_free(*ANNEX_ITEM(Queue *, &retention->queues, group));
    table_finish(&retention->groups);
    annex_finish(&retention->queues);
    annex_finish(&retention->places);
}
