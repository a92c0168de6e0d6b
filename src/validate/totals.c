#include "validate/totals.h"

#include "interp/aggregate.h"
#include "interp/dict.h"
#include "interp/functions.h"

struct Totals {
    Arena *arena;
    Aggregate sum_map;
    Accumulator *sums;
    Value row;       // as a map, which is filled again for each row: the count's 1, and then...
    Indexes columns; // ...these
};

static Expr *call_of(Arena *arena, BuiltinId id, uint32_t count)
{
    const Type *object = type_basic(TYPE_OBJECT);
    Expr *argument = expr_integer(arena, 0, object, 0);
    return expr_builtin(arena, 0, id, object, count, (Expr *[]){argument, argument});
}

static Value *add_key(const Totals *totals, const char *name)
{
    const Value key = string_new(TYPE_STRING, name, strlen(name));
    Value *place = dict_place(totals->row.dict, key);
    value_release(key);
    return place;
}

Totals *totals_new(Arena *arena, const Schema *schema)
{
    Totals *totals = NEW(arena, Totals);
    *totals = (Totals){arena, {.expr = call_of(arena, FN_SUM_MAP, 1), .count = 1}, .row = dict_new(TYPE_MAP)};
    totals->sums = accumulator_new(&totals->sum_map);
    *add_key(totals, "count(*)") = value_of(TYPE_LONG, 1);
    FOR_EACH (column, schema->columns) {
        if (!column->is_key && type_is_number(column->type) &&
            value_is_null(*add_key(totals, column->name->text)))
            ARRAY_PUSH(arena, totals->columns, ARRAY_INDEX(schema->columns, column));
    }
    return totals;
}

// The map only borrows the values, so that both sides can be totalled at once though they share some.
void totals_add(Totals *totals, const Record *row)
{
    DictEntry *entries = totals->row.dict->entries + 1;
    for (uint32_t i = 0; i < totals->columns.count; i++)
        entries[i].value = row->fields[totals->columns.items[i]];
    accumulator_add(totals->sums, &totals->row);
    for (uint32_t i = 0; i < totals->columns.count; i++)
        entries[i].value = NULL_VALUE;
}

typedef struct Count {
    Totals *totals;
    const Table *table;
} Count;

static void *add_table(void *data)
{
    const Count *count = data;
    for (EntryId id = 1; id <= count->table->used; id++)
        if (table_row_in_passing(count->table, id) && table_row(count->table, id))
            totals_add(count->totals, table_row(count->table, id));
    return NULL;
}

void totals_add_tables(Totals *const totals[2], const Table *const tables[2])
{
    enum { ROWS_WORTH_A_THREAD = 10000 };
    Count counts[] = {{totals[0], tables[0]}, {totals[1], tables[1]}};
    GThread *thread =
        tables[1]->count > ROWS_WORTH_A_THREAD ? g_thread_new("totals", add_table, &counts[1]) : NULL;
    add_table(&counts[0]);
    if (thread)
        g_thread_join(thread);
    else
        add_table(&counts[1]);
}

void totals_free(Totals *totals)
{
    if (!totals)
        return;
    accumulator_free(totals->sums);
    value_release(totals->row);
}

Value totals_line_up(const Totals *model, const Totals *ccl, Machine *machine)
{
    machine_start_event(machine);
    const Value sums[] = {accumulator_result(model->sums, machine), accumulator_result(ccl->sums, machine)};
    const Call call = {machine, call_of(model->arena, FN_COMBINE_BY_KEY, G_N_ELEMENTS(sums)), sums,
                       G_N_ELEMENTS(sums)};
    const Value both = function_row(FN_COMBINE_BY_KEY)->evaluator(&call);
    machine_clear_fault(machine); // a sum too large to tell gives null
    return both;
}
