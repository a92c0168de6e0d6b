// A window over a stream that has no key: each row gets a number, in a column after the others.
#include "engine/producers.h"

typedef struct Numbering {
    Producer base;
    const Node *input;
    int64_t last;
} Numbering;

static void run(Producer *producer)
{
    Numbering *numbering = (Numbering *)producer;
    const uint32_t width = numbering->input->pool->width;
    FOR_EACH (change, numbering->input->relation.changes) {
        Record *row = record_new(producer->node->pool);
        for (uint32_t i = 0; i < width; i++)
            row->fields[i] = value_retain(change->after->fields[i]);
        row->fields[width] = value_of(TYPE_LONG, ++numbering->last);
        node_queue(producer->node, OPCODE_INSERT, row);
    }
}

void numbering_new(Node *node, const Node *input)
{
    static const ProducerKind kind = {.run = run};
    Arena *arena = &node->machine->arena;
    Columns columns = input->relation.schema->columns;
    ARRAY_UNSHARE(arena, columns);
    ARRAY_PUSH(arena, columns, (Column){.type = type_basic(TYPE_LONG), .is_key = true});
    node->relation.schema = schema_new(arena, columns);
    node->relation.table.key = node->relation.schema->key;
    node->pool = machine_pool(node->machine, node->relation.schema);
    ((Numbering *)producer_new(node, sizeof(Numbering), &kind))->input = input;
}
