// Names, values and faults, which are the same in every form.
#include "events/reader.h"

#include "aleri/xml.h"
#include "events/advice.h"
#include "events/write.h"
#include "interp/civil.h"
#include "interp/value_text.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LISTED = 20, MOST_QUOTED = 60 };

static NameIndex name_index_new(void)
{
    return (NameIndex){g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

// Numbers are kept plus one, so that 0 stands for no name, and for one in doubt.
static void name_index_add(NameIndex *index, const char *name, uint32_t number)
{
    char *folded = g_utf8_casefold(name, -1);
    g_hash_table_insert(index->exact, (char *)name, GUINT_TO_POINTER(number + 1));
    g_hash_table_insert(index->folded, folded,
                        GUINT_TO_POINTER(g_hash_table_contains(index->folded, folded) ? 0 : number + 1));
}

static uint32_t name_index_find(const NameIndex *index, const char *name)
{
    const void *found = g_hash_table_lookup(index->exact, name);
    if (!found && g_utf8_validate(name, -1, NULL)) {
        g_autofree char *folded = g_utf8_casefold(name, -1);
        found = g_hash_table_lookup(index->folded, g_strstrip(folded));
    }
    return GPOINTER_TO_UINT(found) - 1;
}

static void name_index_finish(NameIndex *index)
{
    g_clear_pointer(&index->exact, g_hash_table_unref);
    g_clear_pointer(&index->folded, g_hash_table_unref);
}

void reading_init(Reading *reading, const EventInputs *inputs, const EventOptions *options)
{
    *reading = (Reading){inputs, options, name_index_new(), g_new0(NameIndex, inputs->count)};
    FOR_EACH (input, *inputs) {
        name_index_add(&reading->input_names, input->name, ARRAY_INDEX(*inputs, input));
        if (input->alias)
            name_index_add(&reading->input_names, input->alias, ARRAY_INDEX(*inputs, input));
        reading->widest = MAX(reading->widest, input->schema->columns.count);
    }
}

bool reading_finish(Reading *reading, Context *context)
{
    const Diagnostic *fault = &reading->fault;
    if (fault->message) {
        Diagnostic *diagnostic = report_file(context, fault->code, fault->path, "%s", fault->message);
        diagnostic->line = fault->line;
        if (fault->help)
            diagnostic_advise(context, diagnostic, "%s", fault->help);
    }
    name_index_finish(&reading->input_names);
    for (uint32_t i = 0; i < reading->inputs->count; i++)
        name_index_finish(&reading->column_names[i]);
    g_free(reading->column_names);
    arena_finish(&reading->arena);
    return !fault->message;
}

uint32_t reading_find_input(const Reading *reading, const char *name)
{
    return name_index_find(&reading->input_names, name);
}

int reading_find_field(Reading *reading, uint32_t input, const char *name)
{
    static const struct {
        const char *name;
        int field;
    } specials[] = {{"ESP_OPS", FIELD_OPCODE},  {"ALERI_OPS", FIELD_OPCODE},  {"ROWTIME", FIELD_TIME},
                    {"ESP_FLAGS", FIELD_FLAGS}, {"ALERI_FLAGS", FIELD_FLAGS}, {"", FIELD_BLANK}};
    NameIndex *index = &reading->column_names[input];
    const Columns columns = reading->inputs->items[input].schema->columns;
    if (!index->exact) {
        *index = name_index_new();
        FOR_EACH (column, columns)
            name_index_add(index, column->name->text, ARRAY_INDEX(columns, column));
        for (uint32_t i = 0; i < G_N_ELEMENTS(specials); i++)
            if (name_index_find(index, specials[i].name) == NOT_FOUND)
                name_index_add(index, specials[i].name, columns.count + i);
    }
    const uint32_t found = name_index_find(index, name);
    return found == NOT_FOUND       ? FIELD_UNKNOWN
           : found >= columns.count ? specials[found - columns.count].field
                                    : (int)found;
}

static const char *list_with(Arena *arena, const char *list, uint32_t number, const char *name)
{
    return number > MOST_LISTED
               ? list
               : arena_format(arena, "%s%s%s", list, number ? ", " : "", number < MOST_LISTED ? name : "..");
}

const char *reading_list_inputs(Reading *reading)
{
    const char *list = "The inputs are: ";
    FOR_EACH (input, *reading->inputs)
        list = list_with(&reading->arena, list, ARRAY_INDEX(*reading->inputs, input), input->name);
    return reading->inputs->count ? arena_format(&reading->arena, "%s.", list) : "The project has no inputs.";
}

static bool fail_as(Reader *reader, DiagnosticCode code, const char *help, const char *message)
{
    if (!reader->reading->fault.message)
        reader->reading->fault = (Diagnostic){.code = code,
                                              .path = reader->file->path,
                                              .line = (uint32_t)MIN(reader->event.line, UINT32_MAX),
                                              .message = message,
                                              .help = help};
    return false;
}

bool reader_fail(Reader *reader, const char *help, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&reader->reading->arena, format, arguments);
    va_end(arguments);
    return fail_as(reader, DIAG_BAD_EVENT, help, message);
}

// What should have been a name may be data, in a file that is out of shape.
static const char *shortened(Reader *reader, const char *text)
{
    if (reader->reading->options->hides_values)
        return "(hidden; pass --show-values)";
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_QUOTED));
    return arena_format(&reader->reading->arena, "%s%s", start, text[strlen(start)] ? "..." : "");
}

bool reader_fail_on_field(Reader *reader, uint32_t input, const char *name)
{
    Arena *arena = &reader->reading->arena;
    const EventInput *target = &reader->reading->inputs->items[input];
    const char *list = "Its columns are: ";
    FOR_EACH (column, target->schema->columns)
        list = list_with(arena, list, ARRAY_INDEX(target->schema->columns, column), column->name->text);
    const char *remedy = reader->reading->options->drops ? " Leave any other out with --ignore." : "";
    return reader_fail(reader, arena_format(arena, "%s.%s", list, remedy), "'%s' has no column '%s'",
                       target->name, shortened(reader, name));
}

bool reader_check_text(Reader *reader)
{
    const TextStream *stream = &reader->stream;
    Arena *arena = &reader->reading->arena;
    if (!stream->fault)
        return true;
    reader->event.line = stream->fault == TEXT_BAD_BYTES ? stream->line : 0;
    if (stream->fault == TEXT_UNREADABLE)
        return fail_as(reader, DIAG_UNREADABLE, NULL,
                       arena_format(arena, "cannot read the file: %s", strerror(stream->error_number)));
    return fail_as(reader, DIAG_ENCODING, stream->is_declared ? XML_DECLARATION_ADVICE : NULL,
                   stream->fault == TEXT_BAD_BYTES
                       ? arena_format(arena, "the bytes here are not %s text", stream->decoder.encoding)
                       : arena_format(arena, "unknown encoding '%s'", stream->decoder.encoding));
}

Reader *reader_open(Reading *reading, const EventFile *file)
{
    Reader *reader = g_new0(Reader, 1);
    *reader = (Reader){reading, file, .event = {CLOCK_ONLY, .values = g_new(Value, reading->widest + 1)}};
    const int descriptor = file->spool >= 0 ? dup(file->spool) : open(file->path, O_RDONLY | O_CLOEXEC);
    const int error_number = errno;
    text_stream_init(&reader->stream, descriptor, reading->options->encoding);
    if (descriptor < 0)
        reader->stream.error_number = error_number;
    const char *text = reader->stream.next;
    (text[strspn(text, " \t\r\n")] == '<' ? xml_reader_start : csv_reader_start)(reader);
    return reader;
}

bool reader_next(Reader *reader)
{
    event_release(reader->reading->inputs, &reader->event);
    reader->event.input = CLOCK_ONLY;
    return !reader->reading->fault.message && reader->form->next(reader);
}

void reader_close(Reader *reader)
{
    event_release(reader->reading->inputs, &reader->event);
    reader->form->finish(reader);
    if (reader->stream.descriptor >= 0)
        close(reader->stream.descriptor);
    text_stream_finish(&reader->stream);
    g_free(reader->event.values);
    g_free(reader);
}

void reader_start_event(Reader *reader, uint32_t input)
{
    InputEvent *event = &reader->event;
    *event = (InputEvent){input, .path = reader->file->path, .line = event->line, .values = event->values};
    memset(event->values, 0, event_width(reader->reading->inputs, event) * sizeof(Value));
}

bool reader_start_named_event(Reader *reader, const char *name)
{
    const EventFile *file = reader->file;
    const uint32_t input = reading_find_input(reader->reading, name);
    if (input == NOT_FOUND)
        return reader_fail(reader, reading_list_inputs(reader->reading), "there is no input '%s'",
                           shortened(reader, name));
    if (file->is_addressed && input != file->input)
        return reader_fail(reader, "Give the file without NAME=.",
                           "this event is for '%s', but the file was given for '%s'", name,
                           reader->reading->inputs->items[file->input].name);
    reader_start_event(reader, input);
    return true;
}

static const struct {
    char letter;
    const char *word;
    Opcode opcode;
} opcodes[] = {{'i', "insert", OPCODE_INSERT},
               {'u', "update", OPCODE_UPDATE},
               {'d', "delete", OPCODE_DELETE},
               {'p', "upsert", OPCODE_UPSERT},
               {'s', "safedelete", OPCODE_SAFEDELETE}};

Opcode opcode_from_text(const char *text)
{
    const bool is_letter = text[0] && (!text[1] || g_ascii_strcasecmp(text + 1, SHINE_SUFFIX) == 0);
    for (size_t i = 0; i < G_N_ELEMENTS(opcodes); i++)
        if (is_letter ? (text[0] | ('a' - 'A')) == opcodes[i].letter
                      : g_ascii_strcasecmp(text, opcodes[i].word) == 0)
            return opcodes[i].opcode;
    return 0;
}

char opcode_letter(Opcode opcode)
{
    size_t i = 0;
    while (opcodes[i].opcode != opcode)
        i++;
    return opcodes[i].letter;
}

// --date-format is in strptime's notation, of which the interpreter's own date parser knows only a part.
// strptime checks no calendar and reads no fraction, so its result is spelt out and read as any other.
static const char *parse_formatted(Reader *reader, Bytes text, const Type *type, Value *value)
{
    const char *format = reader->reading->options->date_format;
    struct tm parts = {.tm_year = 70, .tm_mday = 1};
    const char *rest = strptime(text.data, format, &parts);
    // Its %Y takes 24 for the year 24, and its %Z passes over any zone.
    const bool is_misread = parts.tm_year + 1900 < 100 ||
                            (strstr(format, "%Z") && !strstr(text.data, "UTC") && !strstr(text.data, "GMT"));
    if (rest && !is_misread && (!*rest || *rest == '.')) {
        g_autofree char *spelt =
            g_strdup_printf("%04d-%02d-%02dT%02d:%02d:%02d%s", parts.tm_year + 1900, parts.tm_mon + 1,
                            parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec, rest);
        if (!value_parse(spelt, strlen(spelt), type, value)) {
            value->integer -= parts.tm_gmtoff * (G_USEC_PER_SEC / microseconds_per_unit(type->kind));
            return NULL;
        }
    } else if (strchr(text.data, 'T') && !value_parse(text.data, text.length, type, value)) {
        return NULL; // the form that results are written in is never in doubt
    }
    return arena_format(&reader->reading->arena, "an instant in the format '%s'", format);
}

static bool fail_on_value(Reader *reader, const char *what, const char *wanted, const char *text,
                          const char *help)
{
    return reader->reading->options->hides_values
               ? reader_fail(reader, help, "%s must be %s", what, wanted)
               : reader_fail(reader, help, "%s must be %s, not '%s'", what, wanted, shortened(reader, text));
}

// Null, or else what the text should have been. Only strings and binaries can be empty and not null.
static const char *parse(Reader *reader, Bytes text, const Type *type, Value *value)
{
    if (!text.length && type->kind != TYPE_STRING && type->kind != TYPE_BINARY)
        return NULL;
    return reader->reading->options->date_format && type_is_instant(type)
               ? parse_formatted(reader, text, type, value)
               : value_parse(text.data, text.length, type, value);
}

static bool set_special_field(Reader *reader, int field, Bytes text)
{
    InputEvent *event = &reader->event;
    if (!text.length || field == FIELD_UNKNOWN)
        return true;
    if (field == FIELD_OPCODE) {
        event->opcode = opcode_from_text(text.data);
        event->is_shine |= text.data[1] == *SHINE_SUFFIX;
        return event->opcode || fail_on_value(reader, "the opcode", "i, u, d, p or s", text.data, NULL);
    }
    if (field == FIELD_FLAGS) {
        event->is_shine = g_ascii_strcasecmp(text.data, "s") == 0;
        return event->is_shine || fail_on_value(reader, "the flags", "'s' or nothing", text.data, NULL);
    }
    if (field != FIELD_TIME)
        return reader_fail(reader, NULL, "there is a value in a column that has no name");
    Value time = NULL_VALUE;
    const char *wanted = parse(reader, text, type_basic(TYPE_BIGDATETIME), &time);
    event->has_time = true;
    event->time = time.integer;
    return !wanted || fail_on_value(reader, event->input == CLOCK_ONLY ? TIME_TAG : "ROWTIME", wanted,
                                    text.data, advice_on_value(text.data, type_basic(TYPE_BIGDATETIME)));
}

bool reader_set_field(Reader *reader, int field, Bytes text)
{
    if (field < 0)
        return set_special_field(reader, field, text);
    const Column *column = &reader->reading->inputs->items[reader->event.input].schema->columns.items[field];
    const char *wanted = parse(reader, text, column->type, &reader->event.values[field]);
    const bool is_in_doubt = reader->may_group_by_points &&
                             (column->type->kind == TYPE_INTEGER || column->type->kind == TYPE_LONG) &&
                             looks_like_thousands(text.data);
    if (!wanted && !is_in_doubt)
        return true;
    const char *what = arena_format(&reader->reading->arena, "column '%s'", column->name->text);
    return wanted ? fail_on_value(reader, what, wanted, text.data, advice_on_value(text.data, column->type))
                  : fail_on_value(reader, what, "a whole number that reads only one way", text.data,
                                  "The point may mark decimals or thousands. Write 1 or 1000, not 1.000.");
}
