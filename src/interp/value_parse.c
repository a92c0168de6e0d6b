// Reading scalars from text. A value that does not fit its type is refused, never cut or taken for another.
#include "interp/value_text.h"

#include "interp/civil.h"

#include <errno.h>
#include <math.h>

typedef struct Cursor {
    const char *next, *end;
} Cursor;

static bool accept(Cursor *cursor, char c)
{
    return cursor->next < cursor->end && *cursor->next == c && cursor->next++;
}

// Appends up to `most` digits to a number, and tells how many there were.
static unsigned read_digits(Cursor *cursor, unsigned most, Int128 *number)
{
    unsigned count = 0;
    for (; count < most && cursor->next < cursor->end && (unsigned)(*cursor->next - '0') < 10; count++)
        *number = *number * 10 + (*cursor->next++ - '0');
    return count;
}

// [sign] digits [. digits], with at most 38 digits.
static bool read_exact(Cursor cursor, Exact *exact)
{
    enum { MOST_DIGITS = 38 };
    const bool is_negative = accept(&cursor, '-');
    if (!is_negative)
        accept(&cursor, '+');
    *exact = (Exact){0};
    const unsigned whole = read_digits(&cursor, MOST_DIGITS, &exact->units);
    if (accept(&cursor, '.'))
        exact->scale = read_digits(&cursor, MOST_DIGITS - whole, &exact->units);
    exact->units = is_negative ? -exact->units : exact->units;
    return whole + exact->scale > 0 && cursor.next == cursor.end;
}

// `3.0` is a whole number, and `1.50` is money with one decimal; `3.5` and `1.55` are not.
static bool read_fixed(Cursor cursor, const Type *type, Value *value)
{
    Exact exact;
    if (!read_exact(cursor, &exact) ||
        (exact.scale > type->scale && exact_shortest(exact).scale > type->scale) ||
        (exact.scale != type->scale && !exact_rescale(exact, type->scale, &exact)))
        return false;
    if (type->kind == TYPE_DECIMAL) {
        const bool fits =
            exact.units < power_of_ten(type->precision) && exact.units > -power_of_ten(type->precision);
        *value = fits ? decimal_new(exact) : NULL_VALUE;
        return fits;
    }
    *value = value_of(type->kind, (int64_t)exact.units);
    value->scale = type->scale;
    return value->integer == exact.units;
}

static bool read_float(Cursor cursor, Value *value)
{
    Exact exact;
    // Up to fifteen digits, one division gives the nearest double, and is far quicker than strtod.
    if (cursor.end - cursor.next <= 15 && read_exact(cursor, &exact) && exact.units) {
        *value = value_of_float(exact_to_float(exact));
        return true;
    }
    char *end;
    errno = 0;
    *value = value_of_float(g_ascii_strtod(cursor.next, &end));
    const bool is_hex = memchr(cursor.next, 'x', (size_t)(cursor.end - cursor.next)) ||
                        memchr(cursor.next, 'X', (size_t)(cursor.end - cursor.next));
    return end == cursor.end && end > cursor.next && !is_hex &&
           !(errno == ERANGE && (isinf(value->real) || value->real == 0));
}

static bool read_boolean(Cursor cursor, Value *value)
{
    static const char *const words[] = {"0", "1", "false", "true", "n", "y", "no", "yes", "off", "on"};
    const size_t length = (size_t)(cursor.end - cursor.next);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        *value = value_of(TYPE_BOOLEAN, (int64_t)(i % 2));
        if (length == strlen(words[i]) && g_ascii_strncasecmp(cursor.next, words[i], length) == 0)
            return true;
    }
    return false;
}

static bool read_part(Cursor *cursor, unsigned least_digits, unsigned most_digits, int limit, int *part)
{
    Int128 number = 0;
    const bool has_digits = read_digits(cursor, most_digits, &number) >= least_digits;
    *part = (int)number;
    return has_digits && number <= limit;
}

// h:m[:s[.fraction]], in the unit of `digits` decimals. A fraction that is finer must be zeros.
static bool read_clock(Cursor *cursor, unsigned digits, int64_t *count)
{
    int hour, minute, second = 0;
    if (!read_part(cursor, 1, 2, 23, &hour) || !accept(cursor, ':') || !read_part(cursor, 2, 2, 59, &minute))
        return false;
    const bool has_seconds = accept(cursor, ':');
    if (has_seconds && !read_part(cursor, 2, 2, 59, &second))
        return false;
    Exact time = {(hour * 60 + minute) * 60 + second, 0};
    if (has_seconds && accept(cursor, '.') && !(time.scale = read_digits(cursor, 12, &time.units)))
        return false;
    const bool fits = exact_shortest(time).scale <= digits && exact_rescale(time, digits, &time);
    *count = (int64_t)time.units;
    return fits;
}

// Y-M-D[(T| )clock][Z]
static bool read_instant(Cursor cursor, TypeKind kind, Value *value)
{
    const unsigned digits = kind == TYPE_DATE ? 0 : kind == TYPE_TIMESTAMP ? 3 : 6;
    int year = 1970, month = 1, day = 1;
    int64_t clock = 0;
    if (kind != TYPE_TIME && (!read_part(&cursor, 4, 4, 9999, &year) || !accept(&cursor, '-') ||
                              !read_part(&cursor, 1, 2, 12, &month) || !accept(&cursor, '-') ||
                              !read_part(&cursor, 1, 2, 31, &day)))
        return false;
    if ((kind == TYPE_TIME || accept(&cursor, 'T') || accept(&cursor, ' ')) &&
        !read_clock(&cursor, digits, &clock))
        return false;
    accept(&cursor, 'Z');
    int64_t midnight;
    if (!civil_join(&(Civil){{[PART_YEAR] = year, month, day}}, &midnight))
        return false;
    *value = value_of(kind, midnight / microseconds_per_unit(kind) + clock);
    return cursor.next == cursor.end;
}

static bool read_hex(Cursor cursor, Value *value)
{
    const size_t length = (size_t)(cursor.end - cursor.next);
    if (length % 2 || strspn(cursor.next, "0123456789abcdefABCDEF") < length)
        return false;
    *value = string_new(TYPE_BINARY, NULL, length / 2);
    for (size_t i = 0; i < length; i += 2)
        value->string->text[i / 2] =
            (char)(g_ascii_xdigit_value(cursor.next[i]) * 16 + g_ascii_xdigit_value(cursor.next[i + 1]));
    return true;
}

static const char *read_scalar(Cursor cursor, const Type *type, Value *value)
{
    switch (type->kind) {
    case TYPE_BOOLEAN: return read_boolean(cursor, value) ? NULL : "true or false";
    case TYPE_INTEGER: return read_fixed(cursor, type, value) ? NULL : "a whole number that fits in 32 bits";
    case TYPE_LONG: return read_fixed(cursor, type, value) ? NULL : "a whole number that fits in 64 bits";
    case TYPE_INTERVAL: return read_fixed(cursor, type, value) ? NULL : "a whole number of microseconds";
    case TYPE_MONEY:
    case TYPE_DECIMAL:
        return read_fixed(cursor, type, value) ? NULL : "a number with no more digits than its type holds";
    case TYPE_FLOAT: return read_float(cursor, value) ? NULL : "a number";
    case TYPE_DATE:
        return read_instant(cursor, type->kind, value)
                   ? NULL
                   : "an instant in whole seconds, such as 2010-05-04T12:00:01";
    case TYPE_TIMESTAMP:
    case TYPE_BIGDATETIME:
        return read_instant(cursor, type->kind, value) ? NULL : "an instant such as 2010-05-04T12:00:01.123";
    case TYPE_TIME: return read_instant(cursor, type->kind, value) ? NULL : "a time of day such as 12:00:01";
    case TYPE_BINARY: return read_hex(cursor, value) ? NULL : "pairs of hexadecimal digits";
    default: return "a scalar";
    }
}

static Cursor without_blanks(const char *text, size_t length)
{
    Cursor cursor = {text, text + length};
    while (cursor.next < cursor.end && (*cursor.next == ' ' || *cursor.next == '\t'))
        cursor.next++;
    while (cursor.next < cursor.end && (cursor.end[-1] == ' ' || cursor.end[-1] == '\t'))
        cursor.end--;
    return cursor;
}

bool exact_parse(const char *text, size_t length, Exact *exact)
{
    return read_exact(without_blanks(text, length), exact);
}

// Most numbers in events are a few plain digits, which need no 128-bit arithmetic.
static bool read_small_whole(const char *text, size_t length, TypeKind kind, Value *value)
{
    enum { MOST_DIGITS = 9 };
    if ((kind != TYPE_INTEGER && kind != TYPE_LONG) || !length || length > MOST_DIGITS)
        return false;
    int64_t number = 0;
    for (size_t i = 0; i < length; i++) {
        if ((unsigned)(text[i] - '0') > 9)
            return false;
        number = number * 10 + (text[i] - '0');
    }
    *value = value_of(kind, number);
    return true;
}

const char *value_parse(const char *text, size_t length, const Type *type, Value *value)
{
    if (read_small_whole(text, length, type->kind, value))
        return NULL;
    if (type->kind == TYPE_STRING) {
        *value = string_new(TYPE_STRING, text, length);
        return NULL;
    }
    if (type_is_map_like(type))
        return value_parse_json(text, length, type, value);
    const char *wanted = read_scalar(without_blanks(text, length), type, value);
    if (wanted)
        *value = NULL_VALUE;
    return wanted;
}
