// Waves, the clock, and the way in for events.
#include "engine/node.h"

#include "engine/build.h"

Engine *engine_new(const Project *project, const EngineOptions *options)
{
    Engine *engine = g_new0(Engine, 1);
    engine->options = *options;
    engine->stamps_rows = options->stamps_rows;
    machine_init(&engine->machine, options->surroundings);
    build_nodes(engine, project);
    engine->agenda = agenda_new(&engine->machine.arena, engine->nodes.count);
    return engine;
}

void engine_free(Engine *engine)
{
    if (!engine)
        return;
    FOR_EACH (node, engine->nodes)
        node_finish(*node);
    recent_strings_finish(&engine->recent_strings);
    g_hash_table_unref(engine->outputs);
    g_hash_table_unref(engine->inputs);
    machine_finish(&engine->machine);
    g_free(engine);
}

Relation *engine_relation(const Engine *engine, const Element *element)
{
    return g_hash_table_lookup(engine->outputs, element);
}

Input *engine_input(const Engine *engine, const Element *element)
{
    return g_hash_table_lookup(engine->inputs, element);
}

Machine *engine_machine(Engine *engine)
{
    return &engine->machine;
}

static void report_fault(Engine *engine, const Node *node, bool is_input)
{
    engine->has_stopped |= engine->machine.fault.is_fatal;
    if (engine->options.on_rejection)
        engine->options.on_rejection(
            &(Rejection){node ? node->relation.element : NULL, &engine->machine.fault, is_input},
            engine->options.data);
    machine_clear_fault(&engine->machine);
}

void engine_report_fault(Engine *engine, const Node *node)
{
    report_fault(engine, node, node->is_entrance);
}

static void schedule(Engine *engine, const Node *node)
{
    if (!node->relation.obstacle.reason)
        agenda_add(&engine->agenda, node->number);
}

static void run_wave(Engine *engine)
{
    machine_start_event(&engine->machine);
    for (uint32_t number; !engine->has_stopped && agenda_take_first(&engine->agenda, &number);) {
        Node *node = engine->nodes.items[number];
        node_run(node);
        if (!node->relation.changes.count)
            continue;
        node->relation.change_count += node->relation.changes.count;
        ARRAY_PUSH(&engine->machine.arena, engine->changed, node);
        FOR_EACH (reader, node->readers)
            schedule(engine, *reader);
    }
    FOR_EACH (node, engine->changed)
        if ((*node)->relation.data && !engine->has_stopped)
            engine->options.on_change(&(*node)->relation, engine->options.data);
    FOR_EACH (node, engine->changed)
        node_end_wave(*node);
    engine->changed.count = 0;
}

static void start_node(Engine *engine, Node *node)
{
    engine->machine.actor = &node->actor;
    FOR_EACH (declaration, node->declarations) {
        routine_run(*declaration, &engine->machine);
        if (engine->machine.fault.is_set)
            report_fault(engine, node, false);
    }
    node_start(node);
    if (engine->machine.fault.is_set)
        report_fault(engine, node, false);
}

static void start(Engine *engine, int64_t time)
{
    engine->is_started = true;
    engine->machine.now = time;
    FOR_EACH (node, engine->nodes)
        if (!(*node)->relation.obstacle.reason && !engine->has_stopped)
            start_node(engine, *node);
}

// The node that is due first, or null if none is by `time`.
static const Node *first_due(const Engine *engine, int64_t *time)
{
    const Node *first = NULL;
    FOR_EACH (node, engine->timed) {
        const int64_t due = node_next_due(*node);
        if (due < *time || (due == *time && due != NEVER && !first)) {
            *time = due;
            first = *node;
        }
    }
    return first;
}

// All that is due at one time is one wave, so that splitting an element in two changes nothing.
bool engine_advance(Engine *engine, int64_t microseconds)
{
    Machine *machine = &engine->machine;
    if (!engine->is_started)
        start(engine, microseconds);
    microseconds = MAX(microseconds, machine->now);
    for (uint32_t ticks = 0; !engine->has_stopped; ticks++) {
        int64_t due = microseconds;
        const Node *first = first_due(engine, &due);
        machine->now = MAX(machine->now, due);
        if (!first)
            break;
        if (ticks == LIMIT_TICKS) {
            machine_abort(machine, first->relation.element->base.pos,
                          "this falls due more than %d times between two events", LIMIT_TICKS);
            report_fault(engine, first, false);
            break;
        }
        FOR_EACH (node, engine->timed)
            if (node_next_due(*node) <= machine->now)
                schedule(engine, *node);
        run_wave(engine);
    }
    return !engine->has_stopped;
}

static bool takes_only_inserts(const Element *input)
{
    return input->is_insert_only || (input->shape == SHAPE_STREAM && input->stream_kind == STREAM_SOURCE);
}

Opcode engine_default_opcode(const Element *input)
{
    return takes_only_inserts(input) || input->autogenerate ? OPCODE_INSERT : OPCODE_UPSERT;
}

static void keep_stored_values(const Node *input, Record *row)
{
    const Table *table = &input->relation.table;
    const Record *stored = table_row(table, table_find(table, table_key(table, row->fields)));
    for (uint32_t i = 0; stored && i < input->pool->width; i++)
        if (value_is_null(row->fields[i]))
            row->fields[i] = value_retain(stored->fields[i]);
}

static Record *row_of_event(const Event *event, Opcode opcode)
{
    Node *input = event->input;
    const Autogenerate *generated = input->relation.element->autogenerate;
    Record *row = record_new(input->pool);
    memcpy(row->fields, event->fields, input->pool->width * sizeof(Value));
    for (uint32_t i = 0; !input->pool->is_plain && i < input->pool->width; i++)
        row->fields[i] =
            recent_strings_keep(&input->engine->recent_strings, row->fields[i], &input->string_misses[i]);
    if (generated && opcode == OPCODE_INSERT) {
        FOR_EACH (column, generated->columns)
            row->fields[column->index] = value_of(TYPE_LONG, input->next_generated);
        input->next_generated = (int64_t)((uint64_t)input->next_generated + 1);
    }
    if (event->is_shine && (opcode == OPCODE_UPDATE || opcode == OPCODE_UPSERT))
        keep_stored_values(input, row);
    return row;
}

bool engine_apply(Engine *engine, const Event *event)
{
    Node *input = event->input;
    const Element *element = input->relation.element;
    if (!engine->is_started)
        start(engine, ENGINE_EPOCH);
    engine->machine.event++;
    if (engine->has_stopped || input->relation.obstacle.reason)
        return !engine->has_stopped;
    Opcode opcode = event->opcode ? event->opcode : engine_default_opcode(element);
    if (opcode != OPCODE_INSERT && takes_only_inserts(element)) {
        machine_fail(&engine->machine, element->base.pos, "the source takes only inserts");
        report_fault(engine, input, true);
        return true;
    }
    if (input->relation.shape == SHAPE_STREAM && (opcode == OPCODE_DELETE || opcode == OPCODE_SAFEDELETE))
        return true;
    opcode = input->relation.shape == SHAPE_STREAM ? OPCODE_INSERT : opcode;
    node_queue(input, opcode, row_of_event(event, opcode));
    schedule(engine, input);
    run_wave(engine);
    // Ageing from a column may start in the past.
    return engine->timed.count ? engine_advance(engine, engine->machine.now) : !engine->has_stopped;
}

void engine_settle(Engine *engine)
{
    FOR_EACH (node, engine->nodes) {
        if ((*node)->is_unseen && engine->is_started)
            schedule(engine, *node);
        (*node)->is_unseen = false;
    }
    run_wave(engine);
}

void engine_announce(const Event *event)
{
    const Node *input = event->input;
    FOR_EACH (lookup, input->lookups)
        prefetcher_announce(&input->engine->prefetcher, lookup, event->fields);
}

void engine_prefetch(Engine *engine)
{
    prefetcher_step(&engine->prefetcher);
}
