#include "events/write.h"

#include "events/csv_cells.h"
#include "events/reader.h"
#include "interp/value_text.h"

static void append_cell(GString *out, Value value)
{
    if (!value_is_object(value) || value.kind == TYPE_DECIMAL) {
        value_append_text(out, value);
    } else if (value.kind == TYPE_STRING) {
        csv_append_text(out, value.string->text, value.string->length);
    } else {
        g_autoptr(GString) text = g_string_new(NULL);
        value_append_text(text, value);
        csv_append_text(out, text->str, text->len);
    }
}

static void append_values(GString *out, const Value *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            g_string_append_c(out, ',');
        append_cell(out, values[i]);
    }
    // An empty line would be no row at all.
    if (out->str[out->len - 1] == '\n')
        g_string_append_c(out, ',');
    g_string_append_c(out, '\n');
}

void event_append_csv(GString *out, const EventInputs *inputs, const InputEvent *event)
{
    if (event->has_time) {
        const Value time = value_of(TYPE_BIGDATETIME, event->time);
        g_string_append(out, TIME_TAG ",");
        append_values(out, &time, 1);
    }
    if (event->input == CLOCK_ONLY)
        return;
    const EventInput *input = &inputs->items[event->input];
    csv_append_text(out, input->name, strlen(input->name));
    g_string_append_printf(
        out, ",%c%s,", opcode_letter(event->opcode ? event->opcode : engine_default_opcode(input->element)),
        event->is_shine ? SHINE_SUFFIX : "");
    append_values(out, event->values, event_width(inputs, event));
}

void rows_append_csv(GString *out, const Rows *rows)
{
    const Columns columns = rows->schema->columns;
    g_string_append(out, rows->has_opcodes ? "ESP_OPS," : "");
    FOR_EACH (column, columns) {
        csv_append_text(out, column->name->text, column->name->length);
        g_string_append_c(out, column == &ARRAY_LAST(columns) ? '\n' : ',');
    }
    for (uint32_t i = 0; i < rows->items->len; i++) {
        if (rows->has_opcodes)
            g_string_append_printf(out, "%c,", opcode_letter(rows_at(rows, i)->opcode));
        append_values(out, rows_at(rows, i)->record->fields, columns.count);
    }
}

const char *rows_path(Arena *arena, const char *folder, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, " $#@+,=&()", true);
    const bool is_hidden = *escaped == '.';
    g_autofree char *file = g_strconcat(is_hidden ? "%2E" : "", escaped + is_hidden, ".csv", NULL);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return arena_format(arena, "%s", path);
}
