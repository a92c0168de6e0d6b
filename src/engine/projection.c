#include "engine/projection.h"

Projection projection_compile(Node *node, const Select *select, Compiler *compiler)
{
    Projection projection = {node, compile_condition(compiler, select->where),
                             .drops_null_keys = select->joins.count > 0};
    if (!select->copies_all)
        projection.items = NEW_MANY(&node->machine->arena, const Closure *, select->items.count);
    for (uint32_t i = 0; projection.items && i < select->items.count; i++)
        projection.items[i] = compile_expr(compiler, select->items.items[i].expr);
    return projection;
}

static bool projection_passes(const Projection *projection)
{
    return !projection->where || value_is_true(evaluate(projection->where, projection->node->machine));
}

// Where a null key drops the row, nothing else of it is worked out, so it has no fault and no effect.
static Record *make_row(const Projection *projection, bool is_key_enough)
{
    Node *node = projection->node;
    Machine *machine = node->machine;
    if (!projection->items)
        return record_retain(machine->rows[0]);
    Record *row = record_new(node->pool);
    const bool is_key_first = is_key_enough || (projection->drops_null_keys && !node->allows_null_keys);
    const Indexes key = is_key_first ? node->relation.table.key : (Indexes){0};
    FOR_EACH (column, key) {
        row->fields[*column] = value_retain(evaluate(projection->items[*column], machine));
        if (value_is_null(row->fields[*column]))
            return row;
    }
    for (uint32_t i = 0; !is_key_enough && i < node->pool->width; i++)
        if (value_is_null(row->fields[i]))
            row->fields[i] = value_retain(evaluate(projection->items[i], machine));
    return row;
}

static bool queue(const Projection *projection, Opcode opcode, bool tests_where)
{
    Node *node = projection->node;
    const bool is_removal = opcode == OPCODE_SAFEDELETE;
    const uint32_t mark = node->machine->held.count;
    Record *row = !tests_where || projection_passes(projection)
                      ? make_row(projection, is_removal && node->relation.shape == SHAPE_WINDOW)
                      : NULL;
    machine_release(node->machine, mark);
    const bool may_drop = (projection->drops_null_keys || is_removal) && !node->allows_null_keys &&
                          node->relation.shape != SHAPE_STREAM;
    if (!row || node->machine->fault.is_set ||
        (may_drop && table_key_has_null(&node->relation.table, row->fields))) {
        record_release(row);
        return false;
    }
    node_queue(node, opcode, row);
    return true;
}

bool projection_add(const Projection *projection, Opcode opcode)
{
    return queue(projection, opcode, true);
}

void projection_remove(const Projection *projection, bool tests_where)
{
    Machine *machine = projection->node->machine;
    if (projection->node->relation.shape == SHAPE_STREAM || machine->fault.is_set)
        return;
    queue(projection, OPCODE_SAFEDELETE, tests_where);
    if (machine->fault.is_set && !machine->fault.is_fatal)
        machine_clear_fault(machine);
}
