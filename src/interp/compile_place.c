// Variables, fields and entries: reading them, and changing them.
//
// A record is a value: one that is shared is copied before a field changes. Vectors and dictionaries are
// shared, and change for all who hold them.
#include "interp/compiler.h"

#include "interp/dict.h"
#include "interp/table.h"

static bool is_global(const Variable *variable)
{
    return variable->role == VARIABLE_GLOBAL || variable->role == VARIABLE_PARAMETER;
}

Value *compiler_place(Compiler *compiler, const Variable *variable)
{
    GHashTable **places = is_global(variable) ? &compiler->globals->places : &compiler->places;
    if (!*places)
        *places = g_hash_table_new(NULL, NULL);
    Value *place = g_hash_table_lookup(*places, variable);
    if (!place)
        g_hash_table_insert(*places, (void *)variable, place = machine_new_place(compiler->machine));
    return place;
}

Value *compiler_find_place(const Compiler *compiler, const Variable *variable)
{
    return compiler->places ? g_hash_table_lookup(compiler->places, variable) : NULL;
}

uint32_t compiler_slot(Compiler *compiler, const Variable *variable)
{
    if (!compiler->slots)
        compiler->slots = g_hash_table_new(NULL, NULL);
    uint32_t *slot = g_hash_table_lookup(compiler->slots, variable);
    if (!slot) {
        *(slot = NEW(&compiler->machine->arena, uint32_t)) = compiler->frame_size++;
        g_hash_table_insert(compiler->slots, (void *)variable, slot);
    }
    return *slot;
}

static Value local_variable(const Closure *closure, Machine *machine)
{
    return machine_hold(machine, machine->frame[closure->slot]);
}

static Value lasting_variable(const Closure *closure, Machine *machine)
{
    return machine_hold(machine, *closure->place);
}

// Null unless the closure is a variable.
static Value *variable_place(const Closure *closure, Machine *machine)
{
    return closure->evaluate == local_variable     ? &machine->frame[closure->slot]
           : closure->evaluate == lasting_variable ? closure->place
                                                   : NULL;
}

const Closure *compile_variable(Compiler *compiler, const Expr *expr)
{
    const Variable *variable = expr->variable;
    Closure *closure =
        closure_new(compiler, expr, variable->role == VARIABLE_LOCAL ? local_variable : lasting_variable, 0);
    if (variable->role == VARIABLE_LOCAL)
        closure->slot = compiler_slot(compiler, variable);
    else
        closure->place = compiler_place(compiler, variable);
    // Whoever names a container may change it, through a function or another variable.
    if (is_global(variable))
        ARRAY_PUSH(&compiler->machine->arena, compiler->global_uses,
                   (GlobalUse){closure->place, expr->type->kind > TYPE_RECORD});
    return closure;
}

static Value field(const Closure *closure, Machine *machine)
{
    const Value *place = variable_place(closure->operands[0], machine);
    const Value record = place ? *place : evaluate(closure->operands[0], machine);
    return value_is_null(record) ? record
                                 : machine_hold(machine, record.record->fields[closure->expr->field.index]);
}

static Value cached_column(const Closure *closure, Machine *machine)
{
    return machine->cached_row ? machine->cached_row->fields[closure->expr->field.index] : NULL_VALUE;
}

const Closure *compile_field(Compiler *compiler, const Expr *expr)
{
    const Type *owner = expr->operands[0]->type;
    Closure *closure = closure_over(compiler, expr, owner->kind == TYPE_CACHE ? cached_column : field);
    closure->data = machine_pool(compiler->machine, owner->schema);
    return closure;
}

// Null where there is no such entry, unless `may_add` and it is a dictionary.
static Value *entry_place(Value container, Value key, bool may_add)
{
    if (container.kind == TYPE_DICTIONARY || container.kind == TYPE_MAP)
        return may_add ? dict_place(container.dict, key) : dict_find(container.dict, key);
    const bool is_list = container.kind == TYPE_VECTOR || container.kind == TYPE_LIST,
               is_whole = key.kind == TYPE_INTEGER || key.kind == TYPE_LONG;
    return is_list && is_whole && (uint64_t)key.integer < container.list->count
               ? &container.list->items[key.integer]
               : NULL;
}

static Value entry(const Closure *closure, Machine *machine)
{
    const Value container = evaluate(closure->operands[0], machine);
    const Value *place = entry_place(container, evaluate(closure->operands[1], machine), false);
    return place ? machine_hold(machine, *place) : NULL_VALUE;
}

static const Closure *compile_entry(Compiler *compiler, const Expr *expr)
{
    const Closure *closure = closure_over(compiler, expr, entry);
    const Closure *container = closure->operands[0], *key = closure->operands[1];
    if (container->evaluate == lasting_variable && key->evaluate == field &&
        key->operands[0]->evaluate == lasting_variable)
        ARRAY_PUSH(&compiler->machine->arena, compiler->keyed_uses, (KeyedUse){container->place, key->expr});
    return closure;
}

static Value row_by_key(const Closure *closure, Machine *machine)
{
    const Table *table = evaluate(closure->operands[0], machine).table;
    const Value key = evaluate(closure->operands[1], machine);
    if (!table || value_is_null(key))
        return NULL_VALUE;
    return value_of_record(table_row(table, table_find(table, table_key(table, key.record->fields))));
}

bool row_matches(const Record *row, const Value *wanted, const Indexes *fields)
{
    FOR_EACH (index, *fields)
        if (value_is_null(wanted[*index]) || !value_same_key(row->fields[*index], wanted[*index]))
            return false;
    return true;
}

static Value row_by_fields(const Closure *closure, Machine *machine)
{
    const Table *table = evaluate(closure->operands[0], machine).table;
    const Value wanted = evaluate(closure->operands[1], machine);
    for (EntryId id = 0; table && !value_is_null(wanted) && (id = table_next(table, id));) {
        if (!machine_visit_row(machine, closure->expr->pos, table->count))
            break;
        if (table_row(table, id) && row_matches(table_row(table, id), wanted.record->fields, closure->data))
            return value_of_record(table_row(table, id));
    }
    return NULL_VALUE;
}

const Closure *compile_lookup(Compiler *compiler, const Expr *expr)
{
    if (expr->kind == EXPR_INDEX)
        return expr->operands[0]->type->kind == TYPE_STREAM ? closure_over(compiler, expr, row_by_key)
                                                            : compile_entry(compiler, expr);
    // stream{record} goes by the fields that the record had before it was converted.
    Closure *closure = closure_over(compiler, expr, row_by_fields);
    Indexes *fields = closure->data = NEW(&compiler->machine->arena, Indexes);
    const Schema *given = expr_as_written(expr->operands[1])->type->schema;
    for (uint32_t i = 0; given && i < given->columns.count; i++) {
        const uint32_t index = schema_find(expr->type->schema, given->columns.items[i].name);
        if (index != NOT_FOUND)
            ARRAY_PUSH(&compiler->machine->arena, *fields, index);
    }
    return closure;
}

// Makes the record in a place its own, or makes one if there is none.
static Record *own_record(Value *place, RecordPool *pool)
{
    if (value_is_null(*place) || place->object->references > 1) {
        const Value shared = *place;
        *place = value_of_record(value_is_null(shared) ? record_new(pool) : record_copy(pool, shared.record));
        value_release(shared);
    }
    return place->record;
}

// The place to change, or null if there is none. `owner` receives the record or container that has it.
static Value *find_place(const Closure *target, Machine *machine, Value *owner)
{
    if (target->evaluate == field) {
        Value *place = find_place(target->operands[0], machine, owner);
        *owner = value_of_record(place ? own_record(place, target->data) : NULL);
        return place ? &owner->record->fields[target->expr->field.index] : NULL;
    }
    if (target->evaluate != entry)
        return machine->fault.is_set ? NULL : variable_place(target, machine);
    *owner = evaluate(target->operands[0], machine);
    const Value key = evaluate(target->operands[1], machine);
    return machine->fault.is_set ? NULL : entry_place(*owner, key, true);
}

static Value assign(const Closure *closure, Machine *machine)
{
    Value result = evaluate(closure->operands[1], machine);
    const Value value = result;
    Value *place = find_place(closure->operands[0], machine, &result);
    if (place)
        value_store(place, value);
    return machine_hold(machine, result);
}

static Value step_by_one(const Closure *closure, Machine *machine)
{
    const Expr *expr = closure->expr;
    Value *place = find_place(closure->operands[0], machine, &(Value){0});
    if (!place || value_is_null(*place))
        return NULL_VALUE;
    const bool is_up = expr->op == OP_PRE_INCREMENT || expr->op == OP_POST_INCREMENT;
    const Value before = machine_hold(machine, *place),
                one = value_convert(machine, expr->pos, value_of(TYPE_LONG, 1), expr->type);
    const Value after =
        value_calculate(machine, expr->pos, is_up ? OP_ADD : OP_SUBTRACT, expr->type, before, one);
    value_store(place, after);
    return operator_level(expr->op) == LEVEL_PREFIX ? after : before;
}

static void note_change(Compiler *compiler, const Expr *target)
{
    while (target->kind == EXPR_FIELD)
        target = target->operands[0];
    if (target->kind == EXPR_VARIABLE && is_global(target->variable))
        ARRAY_PUSH(&compiler->machine->arena, compiler->global_uses,
                   (GlobalUse){compiler_place(compiler, target->variable), true});
}

const Closure *compile_change(Compiler *compiler, const Expr *expr)
{
    if (expr->operands[0]->type->kind == TYPE_CACHE)
        return compile_obstacle(compiler, expr, "it assigns to an event cache");
    note_change(compiler, expr->operands[0]);
    return closure_over(compiler, expr, expr->kind == EXPR_ASSIGN ? assign : step_by_one);
}

static bool is_opcode(int64_t number)
{
    return number == OPCODE_INSERT || number == OPCODE_UPDATE || number == OPCODE_DELETE ||
           number == OPCODE_UPSERT || number == OPCODE_SAFEDELETE;
}

// On a variable it works in place. On anything else it gives a copy.
static Value set_opcode(const Closure *closure, Machine *machine)
{
    const Value opcode = evaluate(closure->operands[1], machine);
    Value *place = variable_place(closure->operands[0], machine);
    const Value record = place ? *place : evaluate(closure->operands[0], machine);
    if (value_is_null(record) || value_is_null(opcode) || machine->fault.is_set)
        return NULL_VALUE;
    if (!is_opcode(opcode.integer))
        return machine_fail(machine, closure->expr->pos, "%d is not an opcode", (int)opcode.integer);
    Record *changed = place ? record_retain(own_record(place, record.record->pool))
                            : record_copy(record.record->pool, record.record);
    changed->opcode = (Opcode)opcode.integer;
    return machine_adopt(machine, value_of_record(changed));
}

const Closure *compile_set_opcode(Compiler *compiler, const Expr *expr)
{
    note_change(compiler, expr->operands[0]);
    return closure_over(compiler, expr, set_opcode);
}
