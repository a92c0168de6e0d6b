#include "engine/ager.h"

typedef struct Alarm {
    int64_t due;
    uint64_t serial; // so that rows due at one time age in the order in which they came
    EntryId entry;
} Alarm;

struct Ager {
    Node *node;
    const Aging *aging;
    const Closure *period_code, *times_code;
    int64_t period, times;
    uint64_t last_serial;
    GSequence *alarms;
    Annex places; // each row's place in that, or null
};

Ager *ager_new(Node *node, const Aging *aging, Compiler *compiler)
{
    Ager *ager = NEW(&node->machine->arena, Ager);
    *ager = (Ager){node, aging, compile_expr(compiler, aging->period), compile_expr(compiler, aging->times),
                   .alarms = g_sequence_new(g_free)};
    return ager;
}

void ager_start(Ager *ager)
{
    ager->period = positive_amount(ager->period_code, ager->node->machine);
    ager->times = ager->times_code ? positive_amount(ager->times_code, ager->node->machine) : 1;
}

void ager_reset(const Ager *ager, Record *row)
{
    row->fields[ager->aging->counter.index] = value_of(TYPE_INTEGER, 0);
}

static int compare_alarms(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Alarm *a = left, *b = right;
    return a->due != b->due ? (a->due > b->due) - (a->due < b->due)
                            : (a->serial > b->serial) - (a->serial < b->serial);
}

// NEVER only takes the row's alarm away.
static void set_alarm(Ager *ager, EntryId id, int64_t due)
{
    GSequenceIter **place = ANNEX_ITEM(GSequenceIter *, &ager->places, id);
    if (*place)
        g_sequence_remove(*place);
    *place = due == NEVER
                 ? NULL
                 : g_sequence_insert_sorted(ager->alarms,
                                            g_memdup2(&(Alarm){due, ++ager->last_serial, id}, sizeof(Alarm)),
                                            compare_alarms, NULL);
}

static int64_t start_of(const Ager *ager, const Record *row)
{
    Machine *machine = ager->node->machine;
    const Value start = ager->aging->start.name ? row->fields[ager->aging->start.index] : NULL_VALUE;
    return value_is_null(start)
               ? machine->now
               : value_convert(machine, ager->aging->pos, start, type_basic(TYPE_BIGDATETIME)).integer;
}

static const Alarm *first_alarm(const Ager *ager)
{
    return g_sequence_is_empty(ager->alarms) ? NULL : g_sequence_get(g_sequence_get_begin_iter(ager->alarms));
}

int64_t ager_next_due(const Ager *ager)
{
    return first_alarm(ager) ? first_alarm(ager)->due : NEVER;
}

// A row that starts in the past catches up at once.
static void age(Ager *ager, Alarm alarm)
{
    Node *node = ager->node;
    Record *row = record_copy(node->pool, table_row(&node->relation.table, alarm.entry));
    Value *counter = &row->fields[ager->aging->counter.index];
    const uint64_t late = (uint64_t)node->machine->now - (uint64_t)alarm.due,
                   left = (uint64_t)(ager->times - counter->integer);
    const uint64_t periods = MIN(late / (uint64_t)ager->period + 1, left);
    *counter = value_of(TYPE_INTEGER, counter->integer + (int64_t)periods);
    record_set_stamp(row, (Stamp){record_stamp(row).id, node->machine->now});
    node_replace_row(node, alarm.entry, row);
    set_alarm(ager, alarm.entry,
              periods < left
                  ? time_after(node->machine->now - (int64_t)(late % (uint64_t)ager->period), ager->period)
                  : NEVER);
}

void ager_run(Ager *ager)
{
    FOR_EACH (change, ager->node->relation.changes)
        set_alarm(ager, change->entry,
                  change->after ? time_after(start_of(ager, change->after), ager->period) : NEVER);
    while (ager_next_due(ager) <= ager->node->machine->now)
        age(ager, *first_alarm(ager));
}

void ager_finish(Ager *ager)
{
    g_sequence_free(ager->alarms);
    annex_finish(&ager->places);
}
