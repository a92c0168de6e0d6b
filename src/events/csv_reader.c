// Tagged and headed CSV. The first lines show which it is, and what separates the cells.
#include "events/reader.h"

#include "base/limits.h"
#include "events/advice.h"
#include "events/csv_cells.h"

enum { MOST_TITLE_LINES = 20 };

typedef struct CsvReader {
    CsvRow row;
    ARRAY(int) fields;     // for each cell of the header; none in tagged CSV
    uint32_t *last_widths; // for each input, how many cells its last row had
} CsvReader;

typedef struct Layout {
    char delimiter;
    unsigned score;       // 0 if nothing fits
    uint64_t header_line; // 0 for tagged CSV
} Layout;

static const char *cell_text(const CsvRow *row, uint32_t index)
{
    const char *text = csv_row_cell(row, index).data;
    return text ? text : "";
}

static bool is_time_row(const CsvRow *row)
{
    return *cell_text(row, 0) == '@' && g_ascii_strcasecmp(cell_text(row, 0), TIME_TAG) == 0;
}

// A row of an unknown stream scores least, so that it gets its own message unless there is a header.
static unsigned score_as_tagged(const Reader *reader, const CsvRow *row)
{
    const bool has_opcode = opcode_from_text(cell_text(row, 1)),
               has_input = reading_find_input(reader->reading, cell_text(row, 0)) != NOT_FOUND;
    if (is_time_row(row) || (has_input && has_opcode))
        return G_MAXUINT;
    return has_opcode || (has_input && row->filled_count > 1) || (has_input && row->cells.count > 2);
}

static unsigned score_as_header(const Reader *reader, const CsvRow *row)
{
    unsigned score = 0;
    for (uint32_t i = 0; reader->file->input != NOT_FOUND && i < row->cells.count; i++)
        if (reading_find_field(reader->reading, reader->file->input, cell_text(row, i)) > FIELD_BLANK)
            score += 2;
    return score;
}

// Reads a line by itself. One whose quotes are at fault keeps the cells before that.
static void split_line(CsvRow *row, char delimiter, Bytes line)
{
    csv_row_init(row, delimiter);
    if (csv_row_feed(row, line))
        csv_row_feed(row, (Bytes){0});
}

static void try_delimiter(const Reader *reader, char delimiter, Layout *best)
{
    const char *text = reader->stream.next;
    for (uint64_t line = reader->stream.line, filled = 0; *text && filled <= MOST_TITLE_LINES; line++) {
        const size_t length = strcspn(text, "\r\n");
        if (strspn(text, " ,;\t") < length) {
            CsvRow row;
            split_line(&row, delimiter, (Bytes){text, length});
            const unsigned as_tagged = filled++ ? 0 : score_as_tagged(reader, &row),
                           as_header = score_as_header(reader, &row);
            if (MAX(as_tagged, as_header) > best->score)
                *best = (Layout){delimiter, MAX(as_tagged, as_header), as_header > as_tagged ? line : 0};
            csv_row_finish(&row);
        }
        text += length + line_end_length(text + length);
    }
}

static bool read_row(Reader *reader, CsvRow *row)
{
    csv_row_clear(row);
    for (size_t size = 0; !row->is_complete;) {
        if (!size)
            reader->event.line = reader->stream.line;
        const Bytes line = text_stream_line(&reader->stream);
        if (!line.length && !reader_check_text(reader))
            return false;
        if (!csv_row_feed(row, line))
            return reader_fail(reader, "Put the whole value in quotes, and double each quote inside it.",
                               "a quote in this row is %s", line.length ? "out of place" : "never closed");
        if (!line.length)
            break;
        if (!row->is_complete && (size || strspn(line.data, " \t\r\n") < line.length || row->cells.count))
            size += line.length;
        if (size > LIMIT_EVENT_BYTES)
            return reader_fail(reader, "Look for a quote that is never closed.",
                               "the row is longer than the limit of %d MiB", LIMIT_EVENT_BYTES >> 20);
    }
    return row->is_complete;
}

static bool set_cell(Reader *reader, const CsvRow *row, uint32_t index, int field)
{
    const Bytes text = csv_row_cell(row, index);
    return !text.data || reader_set_field(reader, field, text);
}

static bool has_split_number(const CsvRow *row)
{
    for (uint32_t i = 1; csv_get_delim((struct csv_parser *)&row->parser) == ',' && i < row->cells.count; i++)
        if (looks_like_split_number(cell_text(row, i - 1), cell_text(row, i)))
            return true;
    return false;
}

// Empty cells may follow the last, as a spreadsheet pads its rows. But it pads them alike, whereas a comma in
// a number pushes an empty last cell out of one row alone.
static bool check_width(Reader *reader, const CsvRow *row, uint32_t width, const char *reason)
{
    uint32_t count = row->cells.count, before = 0;
    if (reader->event.input != CLOCK_ONLY) {
        uint32_t *last_width = &((CsvReader *)reader->state)->last_widths[reader->event.input];
        before = *last_width;
        *last_width = count;
    }
    const bool may_be_padded = count <= width || !before || count <= before || !has_split_number(row);
    while (may_be_padded && count > width && !row->cells.items[count - 1].length)
        count--;
    if (count == width)
        return true;
    const char *help = count > width && has_split_number(row)
                           ? "A comma in a number ends its field. Write 1234.5, not 1,234.5 or 1234,5."
                           : NULL;
    return reader_fail(reader, help, "the row has %u field%s, but needs %u: %s", count, count == 1 ? "" : "s",
                       width, reason);
}

// An empty row as a program writes it that quotes every cell.
static bool is_all_quotes(const CsvRow *row)
{
    return row->text.length == row->cells.count && row->filled_count == row->cells.count;
}

static bool holds_only_text(const Schema *schema)
{
    FOR_EACH (column, schema->columns)
        if (column->type->kind != TYPE_STRING && column->type->kind != TYPE_BINARY)
            return false;
    return true;
}

// Only where there is no key can a row of nulls be meant.
static bool is_empty_row(const CsvReader *csv, const Schema *schema)
{
    if (!csv->row.filled_count)
        return schema->key.count || csv->row.cells.count < csv->fields.count;
    return is_all_quotes(&csv->row) && schema->key.count && !holds_only_text(schema);
}

static bool next_tagged(Reader *reader)
{
    CsvRow *row = &((CsvReader *)reader->state)->row;
    do {
        if (!read_row(reader, row))
            return false;
    } while (!row->filled_count || is_all_quotes(row));
    if (is_time_row(row)) {
        reader_start_event(reader, CLOCK_ONLY);
        return check_width(reader, row, 2, TIME_TAG " and an instant") &&
               set_cell(reader, row, 1, FIELD_TIME) &&
               (reader->event.has_time || reader_fail(reader, NULL, TIME_TAG " needs an instant"));
    }
    if (!reader_start_named_event(reader, cell_text(row, 0)))
        return false;
    const uint32_t width = event_width(reader->reading->inputs, &reader->event);
    bool is_read = check_width(reader, row, width + 2, "the stream, the opcode and every column") &&
                   set_cell(reader, row, 1, FIELD_OPCODE);
    for (uint32_t i = 0; is_read && i < width; i++)
        is_read = set_cell(reader, row, i + 2, (int)i);
    return is_read;
}

static bool next_headed(Reader *reader)
{
    CsvReader *csv = reader->state;
    const EventInput *input = &reader->reading->inputs->items[reader->file->input];
    do {
        if (!read_row(reader, &csv->row))
            return false;
    } while (is_empty_row(csv, input->schema));
    reader_start_event(reader, reader->file->input);
    bool is_read = check_width(reader, &csv->row, csv->fields.count, "one for each name in the header");
    for (uint32_t i = 0; is_read && i < csv->fields.count; i++)
        is_read = set_cell(reader, &csv->row, i, csv->fields.items[i]);
    return is_read;
}

// A line that is laid out as the header is may be data, and is not passed over.
static bool skip_title(Reader *reader, CsvRow *header, Layout layout)
{
    uint64_t line_of_width[MOST_TITLE_LINES] = {0};
    uint32_t widths[MOST_TITLE_LINES], count = 0;
    while (reader->stream.line < layout.header_line) {
        const uint64_t line = reader->stream.line;
        CsvRow row;
        split_line(&row, layout.delimiter, text_stream_line(&reader->stream));
        if (row.filled_count > 1 && count < MOST_TITLE_LINES) {
            line_of_width[count] = line;
            widths[count++] = row.cells.count;
        }
        csv_row_finish(&row);
    }
    if (!read_row(reader, header))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (widths[i] != header->cells.count)
            continue;
        reader->event.line = line_of_width[i];
        return reader_fail(reader, "Move it below the header, or remove it.",
                           "this looks like a row, but the header is below it, in line %u",
                           (unsigned)layout.header_line);
    }
    return true;
}

static bool read_header(Reader *reader, CsvReader *csv)
{
    const EventInput *input = &reader->reading->inputs->items[reader->file->input];
    const EventOptions *options = reader->reading->options;
    bool *is_given =
        NEW_MANY(&csv->row.arena, bool, input->schema->columns.count - FIELD_BLANK) - FIELD_BLANK;
    for (uint32_t i = 0; i < csv->row.cells.count; i++) {
        const char *name = cell_text(&csv->row, i);
        const int field = reading_find_field(reader->reading, reader->file->input, name);
        if ((field == FIELD_UNKNOWN || field == FIELD_TIME) && options->drops &&
            options->drops(name, options->data)) {
            ARRAY_PUSH(&csv->row.arena, csv->fields, FIELD_UNKNOWN);
            continue;
        }
        if (field == FIELD_UNKNOWN)
            return reader_fail_on_field(reader, reader->file->input, name);
        if (field != FIELD_BLANK && is_given[field])
            return reader_fail(reader, NULL, "the header has '%s' twice", name);
        is_given[field] = true;
        ARRAY_PUSH(&csv->row.arena, csv->fields, field);
    }
    while (csv->fields.count && ARRAY_LAST(csv->fields) == FIELD_BLANK)
        csv->fields.count--;
    reader->time_word = is_given[FIELD_TIME] ? "" : NULL;
    FOR_EACH (column, input->optional)
        is_given[*column] = true;
    FOR_EACH (column, input->schema->columns)
        if (!is_given[ARRAY_INDEX(input->schema->columns, column)])
            return reader_fail(reader, "Add the column. Its cells may be empty, for null.",
                               "the header lacks the column '%s' of '%s'", column->name->text, input->name);
    return true;
}

static void fail_on_form(Reader *reader)
{
    Reading *reading = reader->reading;
    reader->event.line = reader->stream.line;
    if (reader->file->input != NOT_FOUND)
        reader_fail(
            reader, "Start the file with the names of the columns, separated by commas, semicolons or tabs.",
            "there is no header with the columns of '%s'", reading->inputs->items[reader->file->input].name);
    else
        reader_fail(
            reader,
            arena_format(&reading->arena, "Give a file that has a header as NAME=FILE. %s",
                         reading_list_inputs(reading)),
            "the file is not named after an input, and its first row does not start with one and an opcode");
}

static void finish(Reader *reader)
{
    csv_row_finish(&((CsvReader *)reader->state)->row);
    g_free(reader->state);
}

static Layout find_layout(Reader *reader)
{
    // A first line such as "sep=;" tells a spreadsheet the delimiter.
    const char *text = reader->stream.next;
    const bool is_told =
        g_str_has_prefix(text, "sep=") && text[4] && strchr(",;\t|", text[4]) && line_end_length(text + 5);
    const char told[2] = {*(is_told ? text + 4 : ",")};
    if (is_told)
        text_stream_line(&reader->stream);
    Layout layout = {*told};
    for (const char *delimiter = is_told ? told : ",;\t"; *delimiter; delimiter++)
        try_delimiter(reader, *delimiter, &layout);
    return layout;
}

void csv_reader_start(Reader *reader)
{
    static const ReaderForm tagged = {next_tagged, finish}, headed = {next_headed, finish};
    const Layout layout = find_layout(reader);
    CsvReader *csv = reader->state = g_new0(CsvReader, 1);
    csv_row_init(&csv->row, layout.delimiter);
    csv->last_widths = NEW_MANY(&csv->row.arena, uint32_t, reader->reading->inputs->count);
    reader->may_group_by_points = layout.delimiter != ',';
    reader->form = layout.header_line ? &headed : &tagged;
    reader->time_word = TIME_TAG;
    const char *text = reader->stream.next;
    if (layout.header_line && skip_title(reader, &csv->row, layout))
        read_header(reader, csv);
    else if (!layout.score && text[strspn(text, " ,;\t\r\n")] && reader_check_text(reader))
        fail_on_form(reader);
}
