// Writing and reading instants by a format. Both kinds of format become the same list of fields.
#include "interp/formats.h"

#include <inttypes.h>

typedef enum Style {
    STYLE_DIGITS,       // the last `width` of them
    STYLE_BLANK_DIGITS, // padded with a blank
    STYLE_COUNT,        // any number of digits, and perhaps a sign
    STYLE_FRACTION,     // the first `width` digits
    STYLE_NAME,         // padded to `width`
    STYLE_SHORT_NAME,
    STYLE_ROMAN,
    STYLE_OFFSET, // +hh, and mm too if `width` is 4
    STYLE_OFFSET_MINUTES,
    STYLE_TEXT, // stands for `text`, which is itself a format
} Style;

typedef struct Code {
    const char *spelling;
    DatePart part;
    Style style;
    int width;
    const char *text;
} Code;

// A code comes before those that it begins with.
static const Code esp_codes[] = {
    {"YYYY", PART_YEAR, STYLE_DIGITS, 4},
    {"YYY", PART_YEAR, STYLE_DIGITS, 3},
    {"YY", PART_YEAR, STYLE_DIGITS, 2},
    {"Y", PART_YEAR, STYLE_DIGITS, 1},
    {"MM", PART_MONTH, STYLE_DIGITS, 2},
    {"MONTH", PART_MONTH, STYLE_NAME, 9},
    {"MON", PART_MONTH, STYLE_SHORT_NAME},
    {"RM", PART_MONTH, STYLE_ROMAN},
    {"DDD", PART_DAY_OF_YEAR, STYLE_DIGITS, 3},
    {"DD", PART_DAY, STYLE_DIGITS, 2},
    {"DAY", PART_WEEKDAY, STYLE_NAME, 9},
    {"DY", PART_WEEKDAY, STYLE_SHORT_NAME},
    {"D", PART_WEEKDAY, STYLE_DIGITS, 1},
    {"HH24", PART_HOUR, STYLE_DIGITS, 2},
    {"HH12", PART_HOUR_OF_TWELVE, STYLE_DIGITS, 2},
    {"HH", PART_HOUR_OF_TWELVE, STYLE_DIGITS, 2},
    {"AM", PART_HALF_OF_DAY, STYLE_NAME},
    {"PM", PART_HALF_OF_DAY, STYLE_NAME},
    {"MIC", PART_EPOCH_MICROSECOND, STYLE_COUNT},
    {"MI", PART_MINUTE, STYLE_DIGITS, 2},
    {"SSSSS", PART_SECOND_OF_DAY, STYLE_DIGITS, 5},
    {"SS", PART_SECOND, STYLE_DIGITS, 2},
    {"SE", PART_EPOCH_SECOND, STYLE_COUNT},
    {"FF3", PART_MICROSECOND, STYLE_FRACTION, 3},
    {"FF6", PART_MICROSECOND, STYLE_FRACTION, 6},
    {"FF", PART_MICROSECOND, STYLE_FRACTION, 6},
    {"Q", PART_QUARTER, STYLE_DIGITS, 1},
    {"WW", PART_WEEK, STYLE_DIGITS, 2},
    {"W", PART_WEEK_OF_MONTH, STYLE_DIGITS, 1},
    {"TZH", PART_OFFSET, STYLE_OFFSET, 2},
    {"TZM", PART_OFFSET, STYLE_OFFSET_MINUTES, 2},
    {0},
};

static const Code strftime_codes[] = {
    {"%Y", PART_YEAR, STYLE_DIGITS, 4},
    {"%y", PART_YEAR, STYLE_DIGITS, 2},
    {"%m", PART_MONTH, STYLE_DIGITS, 2},
    {"%B", PART_MONTH, STYLE_NAME},
    {"%b", PART_MONTH, STYLE_SHORT_NAME},
    {"%h", PART_MONTH, STYLE_SHORT_NAME},
    {"%d", PART_DAY, STYLE_DIGITS, 2},
    {"%e", PART_DAY, STYLE_BLANK_DIGITS, 2},
    {"%j", PART_DAY_OF_YEAR, STYLE_DIGITS, 3},
    {"%A", PART_WEEKDAY, STYLE_NAME},
    {"%a", PART_WEEKDAY, STYLE_SHORT_NAME},
    {"%H", PART_HOUR, STYLE_DIGITS, 2},
    {"%I", PART_HOUR_OF_TWELVE, STYLE_DIGITS, 2},
    {"%p", PART_HALF_OF_DAY, STYLE_NAME},
    {"%M", PART_MINUTE, STYLE_DIGITS, 2},
    {"%S", PART_SECOND, STYLE_DIGITS, 2},
    {"%s", PART_EPOCH_SECOND, STYLE_COUNT},
    {"%z", PART_OFFSET, STYLE_OFFSET, 4},
    {"%F", .style = STYLE_TEXT, .text = "%Y-%m-%d"},
    {"%D", .style = STYLE_TEXT, .text = "%m/%d/%y"},
    {"%T", .style = STYLE_TEXT, .text = "%H:%M:%S"},
    {"%R", .style = STYLE_TEXT, .text = "%H:%M"},
    {"%r", .style = STYLE_TEXT, .text = "%I:%M:%S %p"},
    {"%n", .style = STYLE_TEXT, .text = "\n"},
    {"%t", .style = STYLE_TEXT, .text = "\t"},
    {0},
};

// Null-terminated.
static const char *const *names_of(const Code *code)
{
    static const char *const months[] = {"January",  "February", "March",  "April",     "May",
                                         "June",     "July",     "August", "September", "October",
                                         "November", "December", NULL};
    static const char *const numerals[] = {"I",    "II", "III", "IV", "V",   "VI", "VII",
                                           "VIII", "IX", "X",   "XI", "XII", NULL};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday",  "Wednesday",
                                       "Thursday", "Friday", "Saturday", NULL};
    static const char *const halves[] = {"AM", "PM", NULL};
    if (code->part == PART_MONTH)
        return code->style == STYLE_ROMAN ? numerals : months;
    return code->part == PART_WEEKDAY ? days : halves;
}

static bool is_named(const Code *code)
{
    return code->style >= STYLE_NAME && code->style <= STYLE_ROMAN;
}

static size_t name_length(const Code *code, const char *name)
{
    return code->style == STYLE_SHORT_NAME ? 3 : strlen(name);
}

// A code as it was written, or with no code, one byte that stands for itself.
typedef struct Field {
    const Code *code;
    const char *written;
} Field;

enum { MOST_FIELDS = 256 };

typedef struct Fields {
    Field items[MOST_FIELDS];
    uint32_t count;
} Fields;

static const Code *find_code(const char *text, bool is_strftime)
{
    for (const Code *code = is_strftime ? strftime_codes : esp_codes; code->spelling; code++)
        if (code->spelling[0] == g_ascii_toupper(*text) &&
            (is_strftime ? strncmp : g_ascii_strncasecmp)(text, code->spelling, strlen(code->spelling)) == 0)
            return code;
    return NULL;
}

static bool add_field(Fields *fields, const Code *code, const char *written)
{
    if (fields->count == MOST_FIELDS)
        return false;
    fields->items[fields->count++] = (Field){code, written};
    return true;
}

static bool split_strftime(const char *c, Fields *fields)
{
    for (; *c; c += *c == '%' ? 2 : 1) {
        const Code *code = find_code(c, true);
        if (!code && *c == '%' && c[1] != '%')
            return false;
        if (!(code && code->text ? split_strftime(code->text, fields) : add_field(fields, code, c)))
            return false;
    }
    return true;
}

// A unit may come once, and other letters than T and Z need quotes. That refuses Java's `MM-dd HH:mm`.
static bool split_esp(const char *c, Fields *fields)
{
    bool is_quoted = false, has_part[PART_COUNT] = {0};
    for (const Code *code; *c; c += code ? strlen(code->spelling) : 1) {
        code = is_quoted ? NULL : find_code(c, false);
        if (code ? has_part[code->part] : !is_quoted && g_ascii_isalpha(*c) && *c != 'T' && *c != 'Z')
            return false;
        if (code)
            has_part[code->part] = code->part != PART_OFFSET;
        if (*c == '"')
            is_quoted = !is_quoted;
        else if (!add_field(fields, code, c))
            return false;
    }
    return !is_quoted;
}

static bool split_format(const Call *call, const char *format, Fields *fields)
{
    fields->count = 0;
    if ((strchr(format, '%') ? split_strftime : split_esp)(format, fields))
        return true;
    CALL_FAIL(call, "the date format '%.80s' has an unknown code or a unit twice, or is too long", format);
    return false;
}

// MON gives MAY, Mon gives May and mon gives may.
static void write_name(GString *out, Field field, int64_t number)
{
    const char *name = names_of(field.code)[number - 1];
    const size_t length = name_length(field.code, name);
    const bool is_strftime = field.written[0] == '%';
    for (size_t i = 0; i < length; i++) {
        const bool is_upper = g_ascii_isupper(is_strftime ? name[i] : field.written[i > 0]);
        g_string_append_c(out, is_upper ? g_ascii_toupper(name[i]) : g_ascii_tolower(name[i]));
    }
    g_string_append_printf(out, "%*s", MAX(field.code->width - (int)length, 0), "");
}

static void write_field(GString *out, Field field, int64_t number)
{
    const int width = field.code->width;
    const int64_t minutes = ABS(number) / 60;
    switch (field.code->style) {
    case STYLE_DIGITS: g_string_append_printf(out, "%0*d", width, (int)(number % power_of_ten(width))); break;
    case STYLE_FRACTION:
        g_string_append_printf(out, "%0*d", width, (int)(number / power_of_ten(6 - width)));
        break;
    case STYLE_BLANK_DIGITS:
    case STYLE_COUNT: g_string_append_printf(out, "%*" PRId64, width, number); break;
    case STYLE_OFFSET:
        g_string_append_printf(out, "%c%0*d", number < 0 ? '-' : '+', width,
                               (int)(width == 4 ? minutes / 60 * 100 + minutes % 60 : minutes / 60));
        break;
    case STYLE_OFFSET_MINUTES: g_string_append_printf(out, "%02d", (int)(minutes % 60)); break;
    default: write_name(out, field, number);
    }
}

Value format_date(const Call *call, const Civil *civil, const char *format)
{
    Fields fields;
    if (!split_format(call, format, &fields))
        return NULL_VALUE;
    g_autoptr(GString) out = g_string_new(NULL);
    for (const Field *field = fields.items; field < fields.items + fields.count; field++) {
        if (field->code)
            write_field(out, *field, civil->parts[field->code->part]);
        else
            g_string_append_c(out, *field->written);
    }
    return call_string(call, out->str, out->len);
}

typedef struct Reading {
    const char *next;
    Civil civil;
    bool has[PART_COUNT], is_west;
} Reading;

// Tells how many there were.
static int read_digits(Reading *reading, int most, int64_t *number)
{
    int count = 0;
    for (*number = 0; count < most && g_ascii_isdigit(*reading->next); count++)
        *number = *number * 10 + (*reading->next++ - '0');
    return count;
}

// The longest that fits, since I begins II. Its padding may be left out.
static bool read_name(Reading *reading, const Code *code, int64_t *number)
{
    const char *const *names = names_of(code);
    size_t longest = 0;
    for (int i = 0; names[i]; i++) {
        const size_t length = name_length(code, names[i]);
        if (length > longest && g_ascii_strncasecmp(reading->next, names[i], length) == 0) {
            longest = length;
            *number = i + 1;
        }
    }
    reading->next += longest;
    const size_t padding = (size_t)MAX(code->width - (int)longest, 0);
    reading->next += strspn(reading->next, " ") >= padding ? padding : 0;
    return longest > 0;
}

static bool read_offset(Reading *reading, const Code *code, int64_t *seconds)
{
    int64_t hours = 0, minutes = 0;
    if (code->style == STYLE_OFFSET) {
        if (*reading->next != '+' && *reading->next != '-')
            return false;
        reading->is_west = *reading->next++ == '-';
        if (read_digits(reading, 2, &hours) < 2)
            return false;
        reading->next += code->width == 4 && *reading->next == ':';
    }
    if ((code->style != STYLE_OFFSET || code->width == 4) && read_digits(reading, 2, &minutes) < 2)
        return false;
    *seconds += (hours * 60 + minutes) * 60;
    return hours < 24 && minutes < 60;
}

static bool read_number(Reading *reading, const Code *code, int64_t *number)
{
    enum { MOST_DIGITS = 18, FIRST_YEAR_OF_1900S = 69 };
    const bool is_negative = code->style == STYLE_COUNT && *reading->next == '-';
    reading->next += is_negative || (code->style == STYLE_BLANK_DIGITS && *reading->next == ' ');
    const int digits = read_digits(reading, code->width ? code->width : MOST_DIGITS, number);
    if (is_negative)
        *number = -*number;
    else if (code->style == STYLE_FRACTION)
        *number *= (int64_t)power_of_ten(6 - digits);
    else if (code->part == PART_YEAR && code->width < 4)
        *number += *number < (code->width == 3 ? 900 : 0) + FIRST_YEAR_OF_1900S ? 2000
                   : code->width == 3                                           ? 1000
                                                                                : 1900;
    return digits > 0;
}

static bool read_field(Reading *reading, Field field)
{
    const Code *code = field.code;
    if (!code)
        return *reading->next == *field.written && reading->next++;
    reading->has[code->part] = true;
    return (is_named(code)              ? read_name
            : code->part == PART_OFFSET ? read_offset
                                        : read_number)(reading, code, &reading->civil.parts[code->part]);
}

// The name of a weekday is read, and passed over.
static bool is_readable(const Code *code)
{
    return !code || code->part < PART_QUARTER || code->part > PART_WEEKDAY || is_named(code);
}

static bool join_reading(Reading *reading, Int128 *microseconds)
{
    int64_t *parts = reading->civil.parts, local;
    if (reading->has[PART_HOUR_OF_TWELVE])
        parts[PART_HOUR] = parts[PART_HOUR_OF_TWELVE] % 12 + (parts[PART_HALF_OF_DAY] == 2 ? 12 : 0);
    if (parts[PART_HOUR_OF_TWELVE] < 1 || parts[PART_HOUR_OF_TWELVE] > 12 ||
        parts[PART_SECOND_OF_DAY] >= G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND ||
        !civil_join(&reading->civil, &local))
        return false;
    const int64_t shift = parts[PART_SECOND_OF_DAY] + (reading->is_west ? 1 : -1) * parts[PART_OFFSET];
    if (reading->has[PART_EPOCH_MICROSECOND])
        *microseconds = parts[PART_EPOCH_MICROSECOND];
    else if (reading->has[PART_EPOCH_SECOND])
        *microseconds = (Int128)parts[PART_EPOCH_SECOND] * G_TIME_SPAN_SECOND + parts[PART_MICROSECOND];
    else
        *microseconds = local + shift * G_TIME_SPAN_SECOND;
    return true;
}

Value parse_date(const Call *call, const String *text, const char *format)
{
    Fields fields;
    if (!split_format(call, format, &fields))
        return NULL_VALUE;
    Reading reading = {text->text,
                       {{[PART_YEAR] = 1970, [PART_MONTH] = 1, [PART_DAY] = 1, [PART_HOUR_OF_TWELVE] = 12}}};
    bool fits = true;
    for (const Field *field = fields.items; field < fields.items + fields.count; field++) {
        if (!is_readable(field->code))
            return CALL_FAIL(call, "the date code %s can be written but not read", field->code->spelling);
        fits = fits && read_field(&reading, *field);
    }
    Int128 microseconds;
    return fits && reading.next == text->text + text->length && join_reading(&reading, &microseconds)
               ? call_instant(call, microseconds)
               : CALL_FAIL(call, "'%.80s' is not a date in the format '%.80s'", text->text, format);
}
