// A query over one input, a row at a time.
#include "engine/producers.h"
#include "engine/projection.h"

typedef struct Scan {
    Producer base;
    Feed feed;
    Projection projection;
    bool is_by_key;   // each input row has the output row of its own key, so what it was does not matter
    bool merges_keys; // and an insert may find another input's row there
} Scan;

static void scan_change(const Scan *scan, const Change *change)
{
    Machine *machine = scan->base.node->machine;
    if (change->before && !scan->is_by_key) {
        feed_bind(&scan->feed, change->before, machine);
        projection_remove(&scan->projection, true);
    }
    feed_bind(&scan->feed, change->after ? change->after : change->before, machine);
    const Opcode opcode =
        scan->is_by_key && (change->before || scan->merges_keys) ? OPCODE_UPSERT : OPCODE_INSERT;
    if (!(change->after && projection_add(&scan->projection, opcode)) && change->before && scan->is_by_key)
        projection_remove(&scan->projection, false);
}

static void run(Producer *producer)
{
    const Scan *scan = (const Scan *)producer;
    FOR_EACH (change, scan->feed.node->relation.changes) {
        if (producer->node->caches.count)
            feed_caches(producer->node, scan->feed.node, change);
        if (!producer->node->machine->fault.is_set)
            scan_change(scan, change);
    }
}

static bool copies_key(const Node *node, const Select *select, const Node *input)
{
    const Indexes key = node->relation.table.key, input_key = input->relation.table.key;
    uint32_t copied = 0;
    FOR_EACH (wanted, input_key) {
        bool is_copied = false;
        FOR_EACH (index, key) {
            const Expr *item = select->copies_all ? NULL : select->items.items[*index].expr;
            is_copied |=
                item ? item->kind == EXPR_COLUMN && item->column.index == *wanted : *index == *wanted;
        }
        copied += is_copied;
    }
    return input->relation.shape != SHAPE_STREAM && copied == input_key.count && copied == key.count;
}

void scan_new(Node *node, const Select *select, Feed feed, Compiler *compiler)
{
    static const ProducerKind kind = {.run = run};
    const Element *element = node->relation.element;
    const bool is_own_query = element->selects.count && select >= element->selects.items &&
                              select < element->selects.items + element->selects.count;
    const bool is_union = is_own_query && element->selects.count > 1,
               keeps_key = copies_key(node, select, feed.node);
    Scan *scan = producer_new(node, sizeof *scan, &kind);
    scan->feed = feed;
    scan->projection = projection_compile(node, select, compiler);
    scan->merges_keys = is_own_query && element->merges_keys && node->relation.shape == SHAPE_WINDOW;
    scan->is_by_key = scan->merges_keys || (keeps_key && !is_union && node->relation.shape == SHAPE_WINDOW);
    if (!scan->merges_keys && (is_union || !keeps_key) &&
        (is_union || feed.node->relation.shape != SHAPE_STREAM))
        node->order = MAX(node->order, is_union ? ORDER_DELETES_FIRST : ORDER_BY_KEY);
}
