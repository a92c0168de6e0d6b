#include "query/table.h"

#include "interp/dict.h"
#include "interp/value_text.h"

// A cast that changes no value, and that reads a string as a time.
static Value fit(Machine *machine, Pos pos, Value value, const Column *column, const Type *type)
{
    if (value.kind == TYPE_MAP && type->kind == TYPE_MAP) {
        const Value map = machine_adopt(machine, dict_new(TYPE_MAP));
        FOR_DICT (entry, value.dict) {
            const Value key = fit(machine, pos, entry->key, column, type->key);
            value_store(dict_place(map.dict, key), fit(machine, pos, entry->value, column, type->value));
        }
        return map;
    }
    Value fitted;
    if (value.kind == TYPE_STRING && (type_is_instant(type) || type->kind == TYPE_TIME))
        value_parse(value.string->text, value.string->length, type, &fitted);
    else
        fitted = value_convert(machine, pos, value, type);
    return values_are_alike(value, fitted, 0)
               ? fitted
               : machine_fail(machine, pos, "a value does not fit the column '%s', which is %s",
                              column->name->text, type_describe(&machine->arena, column->type, DIALECT_CCL));
}

static Record *make_row(Machine *machine, const Destination *destination, const Value *values)
{
    const Schema *schema = destination->table->element.schema;
    const uint32_t mark = machine->held.count;
    Record *row = record_new(machine_pool(machine, schema));
    FOR_EACH (index, destination->columns) {
        const Column *column = &schema->columns.items[*index];
        value_store(&row->fields[*index], fit(machine, destination->pos, *values++, column, column->type));
    }
    machine_release(machine, mark);
    return row;
}

static void pass_on(Sandbox *sandbox, const Standing *reader, const Record *row, uint32_t depth)
{
    plan_feed(reader->plan, row);
    Rows rows = plan_flush(reader->plan);
    sandbox_check(sandbox);
    for (uint32_t i = 0; i < rows.items->len; i++)
        table_insert(sandbox, &reader->destination, rows_at(&rows, i)->record->fields, depth + 1);
    rows_finish(&rows);
}

bool table_insert(Sandbox *sandbox, const Destination *destination, const Value *values, uint32_t depth)
{
    Machine *machine = &sandbox->machine;
    ScriptTable *table = destination->table;
    if (table->is_busy)
        machine_fail(machine, destination->pos, "'%s' is fed by its own rows",
                     table->element.base.name->text);
    if (depth > LIMIT_NESTING)
        machine_abort(machine, destination->pos, "a row passes through more than %d streams", LIMIT_NESTING);
    const Row row = {make_row(machine, destination, values), OPCODE_INSERT};
    if (!sandbox_check(sandbox)) {
        record_release(row.record);
        return false;
    }
    g_array_append_val(table->rows.items, row);
    table->is_busy = true;
    FOR_EACH (reader, table->readers)
        pass_on(sandbox, reader, row.record, depth);
    table->is_busy = false;
    return true;
}
