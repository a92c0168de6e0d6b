#include "interp/iterator.h"

#include "interp/functions.h"

// A column's value must be from `low` to `high`.
typedef struct Bounds {
    uint32_t column;
    Value low, high;
} Bounds;

typedef struct Iterator {
    Opaque base;
    Cursor cursor;
    GArray *search, *range; // of Bounds, or null
} Iterator;

static void destroy(Opaque *opaque)
{
    Iterator *iterator = (Iterator *)opaque;
    cursor_close(&iterator->cursor);
    g_clear_pointer(&iterator->search, g_array_unref);
    g_clear_pointer(&iterator->range, g_array_unref);
    g_free(iterator);
}

Value iterator_new(const Table *table)
{
    Iterator *iterator = g_new0(Iterator, 1);
    iterator->base = (Opaque){{1}, destroy};
    cursor_open(&iterator->cursor, table);
    return (Value){.opaque = &iterator->base, .kind = TYPE_ITERATOR};
}

static Iterator *iterator_of(const Call *call)
{
    return (Iterator *)call->arguments[0].opaque;
}

static Value get_iterator(const Call *call)
{
    return machine_spend(call->machine, call->expr->pos, LIMIT_STEPS_PER_ROW)
               ? machine_adopt(call->machine, iterator_new(call->arguments[0].table))
               : NULL_VALUE;
}

// The bounds have whatever types they were given, so numbers and instants are widened as `<=` would.
static bool is_at_most(const Call *call, Value a, Value b)
{
    if (value_is_null(a) || value_is_null(b))
        return false;
    if (a.kind == b.kind)
        return value_compare(a, b) <= 0;
    const Type x = {a.kind}, y = {b.kind}, *wider = type_basic(MAX(a.kind, b.kind));
    if (!(type_is_number(&x) && type_is_number(&y)) && !(type_is_instant(&x) && type_is_instant(&y)))
        return false;
    if (wider->kind < TYPE_FLOAT)
        return exact_compare(exact_of(a), exact_of(b)) <= 0;
    return value_compare(value_convert(call->machine, call->expr->pos, a, wider),
                         value_convert(call->machine, call->expr->pos, b, wider)) <= 0;
}

static bool is_within(const Call *call, const Record *row, const GArray *all)
{
    for (unsigned i = 0; all && i < all->len; i++) {
        const Bounds *bounds = &g_array_index(all, Bounds, i);
        const Value value = row->fields[bounds->column];
        if (!is_at_most(call, bounds->low, value) || !is_at_most(call, value, bounds->high))
            return false;
    }
    return true;
}

static Value get_next(const Call *call)
{
    Iterator *iterator = iterator_of(call);
    const Table *table = iterator->cursor.table;
    for (EntryId id; table && (id = table_next(table, iterator->cursor.last));) {
        if (!machine_visit_row(call->machine, call->expr->pos, table->count))
            break;
        iterator->cursor.last = id;
        const Record *row = table_row(table, id);
        if (row && is_within(call, row, iterator->search) && is_within(call, row, iterator->range))
            return value_of_record(row);
    }
    return NULL_VALUE;
}

static Value reset_iterator(const Call *call)
{
    iterator_of(call)->cursor.last = 0;
    return call->arguments[0];
}

static Value delete_iterator(const Call *call)
{
    cursor_close(&iterator_of(call)->cursor);
    return NULL_VALUE;
}

static void release_bounds(void *bounds)
{
    value_release(((Bounds *)bounds)->low);
    value_release(((Bounds *)bounds)->high);
}

// Each column's name is followed by one value for setSearch(), and by two for setRange().
static Value set_bounds(const Call *call)
{
    Iterator *iterator = iterator_of(call);
    if (!iterator)
        return NULL_VALUE;
    const uint32_t values = call->expr->builtin->id == FN_SET_RANGE ? 2 : 1;
    GArray **all = values == 2 ? &iterator->range : &iterator->search;
    g_clear_pointer(all, g_array_unref);
    *all = g_array_new(false, false, sizeof(Bounds));
    g_array_set_clear_func(*all, release_bounds);
    for (uint32_t i = 1; i + values < call->count; i += values + 1) {
        const Bounds bounds = {
            schema_find(call->expr->operands[0]->type->schema, call->expr->operands[i]->path.name),
            value_retain(call->arguments[i + 1]), value_retain(call->arguments[i + values])};
        g_array_append_val(*all, bounds);
    }
    return reset_iterator(call);
}

const FunctionRow iterator_functions[] = {
    {FN_GET_ITERATOR, get_iterator},
    {FN_GET_NEXT, get_next},
    {FN_RESET_ITERATOR, reset_iterator},
    {FN_DELETE_ITERATOR, delete_iterator},
    {FN_SET_SEARCH, set_bounds},
    {FN_SET_RANGE, set_bounds},
    {0},
};
