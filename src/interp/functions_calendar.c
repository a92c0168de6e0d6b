// Business calendars. Only the files that the user has supplied are opened, whatever name the code gives.
#include "interp/formats.h"

#include "base/decode.h"
#include "interp/value_text.h"

enum { DAYS_IN_WEEK = 7, THURSDAY = 3, SATURDAY = 5, SUNDAY = 6 };

typedef struct Calendar {
    int weekend_start, weekend_end; // Monday is 0
    GHashTable *holidays;           // as days from 1970
} Calendar;

static void calendar_free(void *data)
{
    g_hash_table_unref(((Calendar *)data)->holidays);
    g_free(data);
}

static const char *last_component(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    return name;
}

// NAME=FILE serves that name. Failing that, FILE serves any path that ends in its own file name.
static const char *supplied_path(const Machine *machine, const char *name)
{
    const char *namesake = NULL;
    const size_t length = strlen(name);
    for (const char *const *entry = machine->surroundings.calendars; entry && *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && ((*entry)[length] == '=' || !(*entry)[length]))
            return (*entry)[length] ? *entry + length + 1 : *entry;
        if (!namesake && !strchr(*entry, '=') && strcmp(last_component(*entry), last_component(name)) == 0)
            namesake = *entry;
    }
    return namesake;
}

static int days_after_weekend_start(const Calendar *calendar, int64_t weekday)
{
    return (int)((weekday - calendar->weekend_start) % DAYS_IN_WEEK + DAYS_IN_WEEK) % DAYS_IN_WEEK;
}

static bool is_weekend(const Calendar *calendar, int64_t day)
{
    return days_after_weekend_start(calendar, day + THURSDAY) <=
           days_after_weekend_start(calendar, calendar->weekend_end);
}

static bool is_business_day(const Calendar *calendar, int64_t day)
{
    return !is_weekend(calendar, day) && !g_hash_table_contains(calendar->holidays, GINT_TO_POINTER(day));
}

static int64_t day_of(Value instant)
{
    return (int64_t)divide_down(microseconds_of(instant), G_TIME_SPAN_DAY);
}

// Null, or what the line should have been.
static const char *read_line(Calendar *calendar, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *word = g_strstrip(line), *end = word + strcspn(word, " \t");
    const char *argument = end + strspn(end, " \t");
    *end = '\0';
    if (strcmp(word, "holiday") == 0) {
        Value date;
        if (strpbrk(argument, "T :") || value_parse(argument, strlen(argument), type_basic(TYPE_DATE), &date))
            return "a date such as 2010-12-25";
        g_hash_table_add(calendar->holidays, GINT_TO_POINTER(day_of(date)));
        return NULL;
    }
    const bool is_start = strcmp(word, "weekendStart") == 0;
    if (!is_start && strcmp(word, "weekendEnd") != 0)
        return *word ? "holiday, weekendStart or weekendEnd" : NULL;
    if (*argument < '0' || *argument > '0' + SUNDAY || argument[1])
        return "a day from 0 for Monday to 6 for Sunday";
    *(is_start ? &calendar->weekend_start : &calendar->weekend_end) = *argument - '0';
    return NULL;
}

// Only a comment can hold more than ASCII, so a file with no byte order mark may be in any 8-bit encoding.
static bool decode_calendar(Bytes bytes, GString *text)
{
    Decoder decoder;
    const bool is_text =
        decoder_init(&decoder, &bytes, "ISO-8859-1") && decoder_append(&decoder, &bytes, true, text);
    decoder_finish(&decoder);
    return is_text;
}

// A bad file is fatal, since every later event would meet it too.
static bool read_calendar(const Call *call, const char *path, Calendar *calendar)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &bytes, &size, NULL)) {
        machine_abort(call->machine, call->expr->pos, "the calendar %s can't be read", path);
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    const bool is_text = decode_calendar((Bytes){bytes, size}, text);
    unsigned number = 1;
    for (char *line = text->str, *next; line; line = next, number++) {
        char *end = line + strcspn(line, "\r\n");
        next = *end ? end + line_end_length(end) : NULL;
        *end = '\0';
        const char *wanted = next || is_text ? read_line(calendar, line) : "text";
        if (wanted) {
            machine_abort(call->machine, call->expr->pos, "line %u of the calendar %s: expected %s", number,
                          path, wanted);
            return false;
        }
    }
    return true;
}

static const char *missing_calendar(Machine *machine, const char *name)
{
    return arena_format(&machine->arena, "it needs the calendar '%.200s', which --calendar does not supply",
                        name);
}

static const Calendar *find_calendar(const Call *call)
{
    const char *name = call_text(call, 0).start, *path = supplied_path(call->machine, name);
    if (!path) {
        machine_abort(call->machine, call->expr->pos, "%s", missing_calendar(call->machine, name));
        return NULL;
    }
    g_autofree char *key = g_strconcat("calendar ", path, NULL);
    Calendar *calendar = machine_resource(call->machine, key);
    if (calendar)
        return calendar;
    calendar = g_memdup2(&(Calendar){SATURDAY, SUNDAY, g_hash_table_new(NULL, NULL)}, sizeof *calendar);
    if (!read_calendar(call, path, calendar)) {
        calendar_free(calendar);
        return NULL;
    }
    machine_keep(call->machine, key, calendar, calendar_free);
    return calendar;
}

static const char *obstacle(Machine *machine, const Expr *call)
{
    const Expr *name = call->operands[0];
    if (name->kind == EXPR_LITERAL && name->type->kind == TYPE_STRING)
        return supplied_path(machine, name->literal.string) ? NULL
                                                            : missing_calendar(machine, name->literal.string);
    const char *const *calendars = machine->surroundings.calendars;
    return calendars && *calendars ? NULL : "it needs a calendar, and --calendar supplies none";
}

static Value test_day(const Call *call)
{
    const Calendar *calendar = find_calendar(call);
    if (!calendar)
        return NULL_VALUE;
    return call_result(call, (call_is(call, FN_WEEKENDDAY) ? is_weekend : is_business_day)(
                                 calendar, day_of(call->arguments[1])));
}

// The time of day is kept. Each day passed takes a step.
static Value add_business_days(const Call *call)
{
    const Calendar *calendar = find_calendar(call);
    const int64_t count = call->arguments[2].integer, first = day_of(call->arguments[1]);
    if (!calendar || !count)
        return NULL_VALUE;
    int64_t day = first;
    for (int64_t left = ABS(count); left; left -= is_business_day(calendar, day)) {
        if (!call_spend(call, 1))
            return NULL_VALUE;
        day += count > 0 ? 1 : -1;
    }
    return call_instant(call, microseconds_of(call->arguments[1]) + (Int128)(day - first) * G_TIME_SPAN_DAY);
}

const FunctionRow calendar_functions[] = {
    {FN_BUSINESS, add_business_days, obstacle},
    {FN_BUSINESSDAY, test_day, obstacle},
    {FN_WEEKENDDAY, test_day, obstacle},
    {0},
};
