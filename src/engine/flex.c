// A Flex: its handlers run for each change of each input in turn, and what they output is one block.
// The rules of an Aleri PatternStream come before that, each in turn with all its matches.
#include "engine/matcher.h"
#include "engine/producers.h"
#include "interp/iterator.h"

typedef struct FlexInput {
    Node *node;
    const Routine *handler;
    Probe *probe;
    Value *event, *old, *iterator; // null where the code does not name them
} FlexInput;

typedef struct Timer {
    const Closure *period_code;
    const Routine *handler;
    Probe *probe;
    int64_t period, due;
} Timer;

typedef struct Binding {
    Value *place;
    const Variable *variable;
    const Closure *value; // of a bound name, in one of the events; null for an event itself
} Binding;

typedef struct Rule {
    Matcher *matcher;
    const Routine *action;
    ARRAY(Binding) bindings;
} Rule;

typedef struct Flexor {
    Producer base;
    ARRAY(FlexInput) inputs;
    ARRAY(Timer) timers;
    ARRAY(Rule) rules;
    const Routine *on_start, *on_end;
    ARRAY(Value *) event_places; // all start null in each handler
} Flexor;

static void queue_output(Actor *actor, const Record *record)
{
    node_queue((Node *)((char *)actor - offsetof(Node, actor)), record->opcode, record_retain(record));
}

static void forget_events(const Flexor *flexor)
{
    FOR_EACH (place, flexor->event_places)
        value_store(*place, NULL_VALUE);
}

static void run_handler(const Flexor *flexor, const Routine *handler, Probe *probe)
{
    if (probe)
        probe->was_true = true;
    Machine *machine = flexor->base.node->machine;
    const uint32_t mark = machine->held.count;
    FOR_EACH (input, flexor->inputs)
        if (input->iterator)
            value_store(input->iterator, machine_adopt(machine, iterator_new(&input->node->relation.table)));
    machine_start_event(machine);
    if (handler)
        routine_run(handler, machine);
    machine_release(machine, mark);
    forget_events(flexor);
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
    feed_caches(flexor->base.node, input->node, change);
    if (input->event)
        *input->event = value_of_record(change_as_event(change));
    if (input->old && change->after)
        *input->old = value_retain(value_of_record(change->before));
    run_handler(flexor, input->handler, input->probe);
}

// A name that several events bind has its value from the first that is there.
static void run_rule(const Flexor *flexor, const Rule *rule)
{
    Machine *machine = flexor->base.node->machine;
    while (matcher_next(rule->matcher)) {
        FOR_EACH (binding, rule->bindings) {
            const Variable *variable = binding->variable;
            if (!binding->value)
                value_store(binding->place, value_of_record(machine->rows[variable->source]));
            else if (value_is_null(*binding->place))
                value_store(binding->place, value_convert(machine, variable->pos,
                                                          evaluate(binding->value, machine), variable->type));
        }
        run_handler(flexor, rule->action, NULL);
    }
}

static void run(Producer *producer)
{
    Flexor *flexor = (Flexor *)producer;
    const Machine *machine = producer->node->machine;
    // A fault in an action must not keep events from a later rule.
    FOR_EACH (rule, flexor->rules)
        matcher_run(rule->matcher);
    FOR_EACH (rule, flexor->rules)
        run_rule(flexor, rule);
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
    forget_events((Flexor *)producer); // an initial value's code may have set them
    FOR_EACH (rule, ((Flexor *)producer)->rules)
        matcher_start(rule->matcher);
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
    FOR_EACH (rule, ((const Flexor *)producer)->rules)
        due = MIN(due, matcher_next_due(rule->matcher));
    return due;
}

static void finish(Producer *producer)
{
    FOR_EACH (rule, ((Flexor *)producer)->rules)
        matcher_finish(rule->matcher);
}

static void compile_rule(Flexor *flexor, const PatternRule *rule, const Routine *action, Compiler *compiler)
{
    Arena *arena = &compiler->machine->arena;
    const Sources *events = &rule->select.sources,
                  *listed = &flexor->base.node->relation.element->flex->inputs;
    Node **inputs = NEW_MANY(arena, Node *, events->count);
    for (uint32_t i = 0; i < events->count; i++)
        inputs[i] =
            flexor->inputs.items[ARRAY_INDEX(*listed, sources_find(listed, events->items[i].name))].node;
    Rule compiled = {matcher_new(&rule->select, inputs, compiler), action};
    FOR_EACH (variable, rule->variables) {
        Value *place = compiler_find_place(compiler, *variable);
        if (!place)
            continue;
        ARRAY_PUSH(arena, flexor->event_places, place);
        if ((*variable)->role == VARIABLE_MATCHED)
            ARRAY_PUSH(arena, compiled.bindings, (Binding){place, *variable});
        FOR_EACH (test, rule->tests)
            if (test->variable == *variable)
                ARRAY_PUSH(arena, compiled.bindings,
                           (Binding){place, *variable, compile_expr(compiler, test->subject)});
    }
    ARRAY_PUSH(arena, flexor->rules, compiled);
}

static void compile_handler(Flexor *flexor, const Handler *handler, Compiler *compiler)
{
    const Routine *routine = compile_routine(compiler, handler->body);
    Probe *probe = handler->body->block.statements.count && handler->kind <= HANDLER_TIMER
                       ? probe_new(compiler, handler->pos, PROBE_BRANCH)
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
    case HANDLER_PATTERN: compile_rule(flexor, handler->rule, routine, compiler); break;
    }
}

static void bind_variable(Flexor *flexor, const Variable *variable, Compiler *compiler)
{
    Value *place = compiler_find_place(compiler, variable);
    if (!place)
        return;
    if (variable->role == VARIABLE_EVENT || variable->role == VARIABLE_OLD ||
        variable->role == VARIABLE_ITERATOR) {
        FlexInput *input = &flexor->inputs.items[variable->source];
        *(variable->role == VARIABLE_EVENT ? &input->event
          : variable->role == VARIABLE_OLD ? &input->old
                                           : &input->iterator) = place;
        ARRAY_PUSH(&compiler->machine->arena, flexor->event_places, place);
    } else {
        const Node *owner = variable->role == VARIABLE_STREAM ? flexor->inputs.items[variable->source].node
                                                              : flexor->base.node;
        *place = (Value){.table = &owner->relation.table, .kind = TYPE_STREAM};
    }
}

// Tells an input of the dictionaries in which the code looks up its events' fields.
static void announce_lookup(const Flexor *flexor, const KeyedUse *use)
{
    const Variable *record = use->key->operands[0]->variable;
    Node *input = record->role == VARIABLE_EVENT ? flexor->inputs.items[record->source].node : NULL;
    if (input)
        node_add_lookup(input, (Lookup){.variable = use->dictionary, .places = &use->key->field.index});
}

void flex_new(Node *node, const Flex *flex, Node *const *inputs, Compiler *compiler)
{
    static const ProducerKind untimed = {.run = run, .start = start},
                              timed = {.run = run, .start = start, .next_due = next_due, .finish = finish};
    Flexor *flexor = producer_new(node, sizeof *flexor, &untimed);
    node->actor.output = queue_output;
    for (uint32_t i = 0; i < flex->inputs.count; i++)
        ARRAY_PUSH(&node->machine->arena, flexor->inputs, (FlexInput){inputs[i]});
    FOR_EACH (handler, flex->handlers)
        compile_handler(flexor, handler, compiler);
    compiler_compile_calls(compiler);
    FOR_EACH (variable, flex->variables)
        bind_variable(flexor, *variable, compiler);
    FOR_EACH (use, compiler->keyed_uses)
        announce_lookup(flexor, use);
    if (flexor->timers.count || flexor->rules.count)
        flexor->base.kind = &timed;
}
