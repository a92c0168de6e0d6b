#include "interp/machine.h"

typedef struct Resource {
    void *pointer;
    GDestroyNotify destroy;
} Resource;

static void destroy_resource(void *data)
{
    const Resource *resource = data;
    resource->destroy(resource->pointer);
}

void machine_init(Machine *machine, Surroundings surroundings)
{
    *machine = (Machine){
        .surroundings = surroundings,
        .fuel = LIMIT_STEPS,
        .pools = g_hash_table_new(NULL, NULL),
        .resources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, destroy_resource),
    };
}

void machine_finish(Machine *machine)
{
    machine_release(machine, 0);
    machine_clear_fault(machine);
    g_hash_table_unref(machine->resources);
    FOR_EACH (place, machine->owned)
        value_release(**place);
    g_hash_table_unref(machine->pools);
    g_free(machine->stack_end ? machine->stack_end - LIMIT_LOCAL_VARIABLES : NULL);
    arena_finish(&machine->arena);
}

void machine_start_event(Machine *machine)
{
    machine->fuel = LIMIT_STEPS;
    machine->rows_visited = machine->largest_window = 0;
}

G_GNUC_PRINTF(4, 0)
static void set_fault(Machine *machine, bool is_fatal, Pos pos, const char *format, va_list arguments)
{
    if (!machine->fault.is_set)
        machine->fault = (Fault){true, is_fatal, pos, format, g_strdup_vprintf(format, arguments)};
}

Value machine_fail(Machine *machine, Pos pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(machine, false, pos, format, arguments);
    va_end(arguments);
    return NULL_VALUE;
}

Value machine_abort(Machine *machine, Pos pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(machine, true, pos, format, arguments);
    va_end(arguments);
    return NULL_VALUE;
}

void machine_clear_fault(Machine *machine)
{
    g_free(machine->fault.message);
    machine->fault = (Fault){0};
}

bool machine_spend(Machine *machine, Pos pos, size_t steps)
{
    machine->work += steps;
    if ((machine->fuel -= (int64_t)steps) >= 0)
        return true;
    machine_abort(machine, pos, "this code has taken more than %d steps for one event, and may never end",
                  LIMIT_STEPS);
    return false;
}

bool machine_visit_row(Machine *machine, Pos pos, uint32_t window_size)
{
    machine->work++;
    if (window_size > machine->largest_window) {
        machine->fuel += (int64_t)(window_size - machine->largest_window) * LIMIT_STEPS_PER_ROW;
        machine->largest_window = window_size;
    }
    return ++machine->rows_visited % LIMIT_ROWS_PER_STEP || machine_spend(machine, pos, 1);
}

// Out of line, so that code that reads a number needs no stack frame.
G_GNUC_NO_INLINE Value machine_adopt_object(Machine *machine, Value value)
{
    ARRAY_PUSH(&machine->arena, machine->held, value);
    return value;
}

Value machine_string(Machine *machine, Pos pos, TypeKind kind, const char *text, size_t length)
{
    if (length > LIMIT_STRING_BYTES)
        return machine_abort(machine, pos, "this makes a string of more than %d MiB",
                             LIMIT_STRING_BYTES >> 20);
    return machine_spend(machine, pos, length / LIMIT_BYTES_PER_STEP)
               ? machine_adopt(machine, string_new(kind, text, length))
               : NULL_VALUE;
}

Value machine_exact(Machine *machine, Pos pos, const Type *type, Exact exact)
{
    const bool fits = exact_rescale(exact, type->scale, &exact);
    if (fits && type->kind == TYPE_MONEY)
        return (Value){.integer = (int64_t)exact.units, .kind = TYPE_MONEY, .scale = type->scale};
    if (!fits || exact.units >= power_of_ten(type->precision) ||
        exact.units <= -power_of_ten(type->precision))
        return machine_fail(machine, pos, "the number is too large for its type");
    return machine_adopt(machine, decimal_new(exact));
}

Value *machine_new_place(Machine *machine)
{
    ARRAY_PUSH(&machine->arena, machine->owned, NEW(&machine->arena, Value));
    return ARRAY_LAST(machine->owned);
}

RecordPool *machine_pool(Machine *machine, const Schema *schema)
{
    RecordPool *pool = g_hash_table_lookup(machine->pools, schema);
    if (!pool) {
        pool =
            CLONE(&machine->arena, RecordPool,
                  &((RecordPool){&machine->arena, schema, schema->columns.count, schema_is_plain(schema)}));
        g_hash_table_insert(machine->pools, (void *)schema, pool);
    }
    return pool;
}

void machine_stamp_records(Machine *machine)
{
    GHashTableIter pools;
    g_hash_table_iter_init(&pools, machine->pools);
    for (void *pool; g_hash_table_iter_next(&pools, NULL, &pool);)
        ((RecordPool *)pool)->has_stamps = true;
}

void *machine_resource(Machine *machine, const char *key)
{
    const Resource *resource = g_hash_table_lookup(machine->resources, key);
    return resource ? resource->pointer : NULL;
}

void machine_keep(Machine *machine, const char *key, void *resource, GDestroyNotify destroy)
{
    g_hash_table_replace(machine->resources, arena_string(&machine->arena, key, strlen(key)),
                         CLONE(&machine->arena, Resource, &((Resource){resource, destroy})));
}
