// Applying a block of operations to a node's rows, as one transaction.
//
// A deleted row's entry stays until the wave ends, and each changed entry is marked with its change. That
// nets the changes by key, lets a refused block be undone, and shows a join its inputs' old rows.
#include "engine/node.h"

#include "engine/ager.h"
#include "engine/retention.h"

void *producer_new(Node *node, size_t size, const ProducerKind *kind)
{
    Producer *producer = arena_alloc(&node->machine->arena, size);
    *producer = (Producer){kind, node};
    ARRAY_PUSH(&node->machine->arena, node->producers, producer);
    if (kind->settle)
        ARRAY_PUSH(&node->machine->arena, node->settlers, producer);
    return producer;
}

static Change *open_change(Node *node, EntryId id, bool is_new_row)
{
    Change *change = node_change_of(node, id);
    if (change)
        return change;
    TableEntry *entry = &node->relation.table.entries[id];
    ARRAY_PUSH(&node->machine->arena, node->relation.changes,
               (Change){is_new_row ? NULL : record_retain(entry->row), entry->row, id});
    entry->mark = node->relation.changes.count;
    return &ARRAY_LAST(node->relation.changes);
}

void node_replace_row(Node *node, EntryId id, Record *row)
{
    open_change(node, id, false)->after = row;
    TableEntry *entry = &node->relation.table.entries[id];
    record_release(entry->row);
    entry->row = row;
    entry->mark &= ~(uint32_t)TABLE_GONE;
}

void node_delete_row(Node *node, EntryId id)
{
    Change *change = open_change(node, id, false);
    change->after = NULL;
    node->has_empty_change |= !change->before;
    node->relation.table.entries[id].mark |= TABLE_GONE;
}

static bool is_removal(Opcode opcode)
{
    return opcode == OPCODE_DELETE || opcode == OPCODE_SAFEDELETE;
}

// A row to keep. Rows are shared among nodes, unless one has something of its own to write in them.
static Record *row_to_keep(Node *node, const Record *row, const Record *replaced)
{
    if (row->opcode == OPCODE_INSERT && !node->engine->stamps_rows && !node->ager)
        return record_retain(row);
    Record *own = record_copy(node->pool, row);
    own->opcode = OPCODE_INSERT;
    record_set_stamp(own,
                     (Stamp){replaced ? record_stamp(replaced).id : ++node->last_row_id, node->machine->now});
    if (node->ager)
        ager_reset(node->ager, own);
    return own;
}

static void refuse(Node *node, const char *reason)
{
    machine_fail(node->machine, node->relation.element->base.pos, "%s", reason);
    node->machine->fault.kind = reason;
}

static void apply_to_stream(Node *node, Operation operation)
{
    if (operation.opcode != OPCODE_INSERT)
        refuse(node, "a stream takes only inserts");
    else
        ARRAY_PUSH(&node->machine->arena, node->relation.changes,
                   (Change){.after = row_to_keep(node, operation.row, NULL)});
}

// Null if the window takes the operation.
static const char *objection(const Node *node, Opcode opcode, bool has_row)
{
    if (node->is_lax || node->relation.shape == SHAPE_DELTA)
        return NULL;
    if (has_row)
        return opcode == OPCODE_INSERT ? "an insert's key is there already" : NULL;
    return opcode == OPCODE_UPDATE   ? "an update's key is not there"
           : opcode == OPCODE_DELETE ? "a delete's key is not there"
                                     : NULL;
}

// A delta stream has rows only during a wave, so it takes it on trust that a row to change was there.
static void apply_by_key(Node *node, Operation operation)
{
    Table *table = &node->relation.table;
    if (!node->allows_null_keys && table_key_has_null(table, operation.row->fields)) {
        refuse(node, "a key is null");
        return;
    }
    const Key key = table_key(table, operation.row->fields);
    EntryId id = table_find(table, key);
    if (!id && node->relation.shape == SHAPE_DELTA && operation.opcode != OPCODE_INSERT)
        id = table_add(table, key, row_to_keep(node, operation.row, NULL));
    const char *reason = objection(node, operation.opcode, table_row(table, id));
    if (reason) {
        refuse(node, reason);
    } else if (is_removal(operation.opcode)) {
        if (table_row(table, id))
            node_delete_row(node, id);
    } else if (id) {
        node_replace_row(node, id, row_to_keep(node, operation.row, table->entries[id].row));
    } else {
        open_change(node, table_add(table, key, row_to_keep(node, operation.row, NULL)), true);
    }
}

static int compare_operations(const void *left, const void *right, void *data)
{
    const Node *node = data;
    const Operation *a = left, *b = right;
    const int order = is_removal(b->opcode) - is_removal(a->opcode);
    return order || node->order != ORDER_BY_KEY ? order
                                                : table_compare_keys(&node->relation.table, a->row, b->row);
}

G_GNUC_NO_INLINE static void put_in_order(Node *node)
{
    Operation *block = node->block.items;
    if (node->block.count == 2 && compare_operations(&block[0], &block[1], node) > 0) {
        const Operation first = block[0];
        block[0] = block[1];
        block[1] = first;
    } else if (node->block.count > 2) {
        g_qsort_with_data(block, (int)node->block.count, sizeof *block, compare_operations, node); // stable
    }
}

static void forget_change(Node *node, const Change *change)
{
    if (node->relation.shape == SHAPE_STREAM)
        record_release(change->after);
    else if (node->relation.shape == SHAPE_DELTA || !change->after)
        table_remove(&node->relation.table, change->entry);
    else
        node->relation.table.entries[change->entry].mark = 0;
    record_release(change->before);
}

void node_end_wave(Node *node)
{
    FOR_EACH (change, node->relation.changes)
        forget_change(node, change);
    node->relation.changes.count = 0;
}

G_GNUC_NO_INLINE static void undo(Node *node)
{
    FOR_EACH (change, node->relation.changes) {
        if (node->relation.shape == SHAPE_STREAM)
            continue;
        if (change->before)
            node_replace_row(node, change->entry, record_retain(change->before));
        else
            change->after = NULL;
    }
    node_end_wave(node);
}

static void take_block(Node *node)
{
    const Fault *fault = &node->machine->fault;
    if (node->block.count > 1 && node->order != ORDER_AS_GIVEN && node->relation.shape != SHAPE_STREAM &&
        !fault->is_set)
        put_in_order(node);
    FOR_EACH (operation, node->block) {
        if (!fault->is_set)
            (node->relation.shape == SHAPE_STREAM ? apply_to_stream : apply_by_key)(node, *operation);
        record_release(operation->row);
    }
    node->block.count = 0;
    if (fault->is_set)
        undo(node);
    FOR_EACH (producer, node->settlers)
        (*producer)->kind->settle(*producer, !fault->is_set);
    if (fault->is_set)
        engine_report_fault(node->engine, node);
}

// A row that came and went within the wave was never there.
static void drop_empty_changes(Node *node)
{
    Changes *changes = &node->relation.changes;
    uint32_t kept = 0;
    FOR_EACH (change, *changes) {
        if (!change->before && !change->after) {
            forget_change(node, change);
        } else if (&changes->items[kept++] != change) {
            changes->items[kept - 1] = *change;
            node->relation.table.entries[change->entry].mark = kept | (change->after ? 0 : TABLE_GONE);
        }
    }
    changes->count = kept;
    node->has_empty_change = false;
}

void node_start(Node *node)
{
    if (node->first_generated)
        node->next_generated = evaluate(node->first_generated, node->machine).integer;
    if (node->retention)
        retention_start(node->retention);
    if (node->ager)
        ager_start(node->ager);
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->start)
            (*producer)->kind->start(*producer);
}

void node_run(Node *node)
{
    node->machine->actor = &node->actor;
    FOR_EACH (producer, node->producers)
        (*producer)->kind->run(*producer);
    take_block(node);
    machine_release(node->machine, 0);
    if (node->retention)
        retention_run(node->retention);
    if (node->ager)
        ager_run(node->ager);
    if (node->has_empty_change)
        drop_empty_changes(node);
}

int64_t node_next_due(const Node *node)
{
    int64_t due = MIN(node->retention ? retention_next_due(node->retention) : NEVER,
                      node->ager ? ager_next_due(node->ager) : NEVER);
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->next_due)
            due = MIN(due, (*producer)->kind->next_due(*producer));
    return due;
}

void node_finish(Node *node)
{
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->finish)
            (*producer)->kind->finish(*producer);
    if (node->retention)
        retention_finish(node->retention);
    if (node->ager)
        ager_finish(node->ager);
    if (node->pool && record_pool_is_disposable(node->pool))
        table_abandon_rows(&node->relation.table);
    table_finish(&node->relation.table);
}
