// A Flex: its handlers run for each change of each input in turn, and what they output is one block.
#include "engine/producers.h"

typedef struct FlexInput {
    const Node *node;
    const Routine *handler;
    Probe *probe;
    Value *event, *old; // null where the code does not name them
} FlexInput;

typedef struct Timer {
    const Closure *period_code;
    const Routine *handler;
    Probe *probe;
    int64_t period, due;
} Timer;

typedef struct Flexor {
    Producer base;
    ARRAY(FlexInput) inputs;
    ARRAY(Timer) timers;
    const Routine *on_start, *on_end;
    ARRAY(Value *) event_places; // all start null in each handler
} Flexor;

static void queue_output(Actor *actor, const Record *record)
{
    node_queue((Node *)((char *)actor - offsetof(Node, actor)), record->opcode, record_retain(record));
}

static void run_handler(const Flexor *flexor, const Routine *handler, Probe *probe)
{
    if (probe)
        probe->was_true = true;
    if (handler)
        routine_run(handler, flexor->base.node->machine);
    FOR_EACH (place, flexor->event_places)
        value_store(*place, NULL_VALUE);
}

Record *change_as_event(const Change *change)
{
    const Record *row = change->after ? change->after : change->before;
    if (!change->before)
        return record_retain(row);
    Record *event = record_copy(row->pool, row);
    event->opcode = change->after ? OPCODE_UPDATE : OPCODE_DELETE;
    return event;
}

static void take_change(const Flexor *flexor, const FlexInput *input, const Change *change)
{
    if (input->event)
        *input->event = value_of_record(change_as_event(change));
    if (input->old && change->after)
        *input->old = value_retain(value_of_record(change->before));
    run_handler(flexor, input->handler, input->probe);
}

static void run(Producer *producer)
{
    Flexor *flexor = (Flexor *)producer;
    const Machine *machine = producer->node->machine;
    bool has_started = false;
    FOR_EACH (input, flexor->inputs) {
        FOR_EACH (change, input->node->relation.changes) {
            if (!has_started && flexor->on_start)
                run_handler(flexor, flexor->on_start, NULL);
            has_started = true;
            take_change(flexor, input, change);
        }
    }
    if (has_started && flexor->on_end)
        run_handler(flexor, flexor->on_end, NULL);
    FOR_EACH (timer, flexor->timers) {
        if (timer->due > machine->now)
            continue;
        timer->due = time_after(timer->due, timer->period);
        run_handler(flexor, timer->handler, timer->probe);
    }
}

static void start(Producer *producer)
{
    FOR_EACH (timer, ((Flexor *)producer)->timers) {
        timer->period = positive_amount(timer->period_code, producer->node->machine);
        timer->due = time_after(producer->node->machine->now, timer->period);
    }
}

static int64_t next_due(const Producer *producer)
{
    int64_t due = NEVER;
    FOR_EACH (timer, ((const Flexor *)producer)->timers)
        due = MIN(due, timer->due);
    return due;
}

static void compile_handler(Flexor *flexor, const Handler *handler, Compiler *compiler)
{
    const Routine *routine = compile_routine(compiler, handler->body);
    Probe *probe = handler->body->block.statements.count && handler->kind <= HANDLER_TIMER
                       ? probe_new(compiler, handler->pos, true)
                       : NULL;
    switch (handler->kind) {
    case HANDLER_INPUT:
        flexor->inputs.items[handler->input.index].handler = routine;
        flexor->inputs.items[handler->input.index].probe = probe;
        break;
    case HANDLER_TIMER:
        ARRAY_PUSH(&compiler->machine->arena, flexor->timers,
                   (Timer){compile_expr(compiler, handler->period), routine, probe, .due = NEVER});
        break;
    case HANDLER_START_TRANSACTION: flexor->on_start = routine; break;
    case HANDLER_END_TRANSACTION: flexor->on_end = routine; break;
    case HANDLER_PATTERN: compiler_obstruct(compiler, handler->pos, "it has a pattern"); break;
    }
}

static void bind_variable(Flexor *flexor, const Variable *variable, Compiler *compiler)
{
    Value *place = compiler_find_place(compiler, variable);
    if (!place)
        return;
    if (variable->role == VARIABLE_EVENT || variable->role == VARIABLE_OLD) {
        FlexInput *input = &flexor->inputs.items[variable->source];
        *(variable->role == VARIABLE_EVENT ? &input->event : &input->old) = place;
        ARRAY_PUSH(&compiler->machine->arena, flexor->event_places, place);
    } else if (variable->role == VARIABLE_ITERATOR) {
        compiler_obstruct(compiler, variable->pos, "it uses an iterator");
    } else {
        const Node *owner = variable->role == VARIABLE_STREAM ? flexor->inputs.items[variable->source].node
                                                              : flexor->base.node;
        *place = (Value){.table = &owner->relation.table, .kind = TYPE_STREAM};
    }
}

void flex_new(Node *node, const Flex *flex, Node *const *inputs, Compiler *compiler)
{
    static const ProducerKind untimed = {.run = run},
                              timed = {.run = run, .start = start, .next_due = next_due};
    Flexor *flexor = producer_new(node, sizeof *flexor, &untimed);
    node->actor.output = queue_output;
    for (uint32_t i = 0; i < flex->inputs.count; i++)
        ARRAY_PUSH(&node->machine->arena, flexor->inputs, (FlexInput){inputs[i]});
    FOR_EACH (handler, flex->handlers)
        compile_handler(flexor, handler, compiler);
    compiler_compile_calls(compiler);
    FOR_EACH (variable, flex->variables)
        bind_variable(flexor, *variable, compiler);
    if (flexor->timers.count)
        flexor->base.kind = &timed;
}
