// Numbers in the formats of to_string().
#include "interp/formats.h"

#include "interp/value_text.h"

#include <math.h>

enum { MOST_PICTURE_DECIMALS = 30, MOST_WIDTH_DIGITS = 3 };

static const char *after_width(const char *c)
{
    return c + MIN(strspn(c, "0123456789"), MOST_WIDTH_DIGITS);
}

// Takes %[flags][width][.precision][l|ll]letter, and gives what follows; null if it is anything else.
static const char *append_conversion(GString *out, const char *start, Value number)
{
    const char *c = after_width(start + 1 + strspn(start + 1, "-+ #0"));
    c = *c == '.' ? after_width(c + 1) : c;
    const char *letter = c + MIN(strspn(c, "l"), 2);
    if (!*letter || !strchr("diuoxX", *letter))
        return NULL;
    g_autofree char *format = g_strdup_printf("%.*sll%c", (int)(c - start), start, *letter);
    const bool is_narrow = number.kind == TYPE_INTEGER && !strchr("di", *letter);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" // it has just been checked
    g_string_append_printf(out, format, (long long)(is_narrow ? (uint32_t)number.integer : number.integer));
#pragma GCC diagnostic pop
    return letter + 1;
}

static bool append_whole(GString *out, Value number, const char *format)
{
    unsigned conversions = 0;
    for (const char *c = format; *c;) {
        if (*c != '%' || c[1] == '%') {
            g_string_append_c(out, *c);
            c += *c == '%' ? 2 : 1;
        } else if (conversions++ || !(c = append_conversion(out, c, number))) {
            return false;
        }
    }
    return conversions == 1;
}

// [FM] places [point decimals] [EEEE]
typedef struct Picture {
    bool is_trimmed, has_point, has_exponent;
    const char *places; // 9, 0 and separators
    size_t place_count, decimals;
} Picture;

static bool read_picture(const char *c, Picture *picture)
{
    *picture = (Picture){.is_trimmed = g_ascii_strncasecmp(c, "FM", 2) == 0};
    picture->places = c += picture->is_trimmed ? 2 : 0;
    c += picture->place_count = strspn(c, "90,Gg");
    picture->has_point = *c && strchr(".Dd", *c);
    c += picture->has_point;
    c += picture->decimals = strspn(c, "90");
    picture->has_exponent = g_ascii_strcasecmp(c, "EEEE") == 0;
    return (!*c || picture->has_exponent) && strpbrk(picture->places, "90") &&
           picture->decimals <= MOST_PICTURE_DECIMALS;
}

// The number without its sign, rounded to the picture's decimals.
static bool append_magnitude(GString *out, Value number, const Picture *picture)
{
    const unsigned decimals = (unsigned)picture->decimals;
    if (number.kind == TYPE_FLOAT || picture->has_exponent) {
        const double real = number.kind == TYPE_FLOAT ? number.real : exact_to_float(exact_of(number));
        char format[16], text[DBL_MAX_10_EXP + MOST_PICTURE_DECIMALS + 8];
        g_snprintf(format, sizeof format, "%%.%u%c", decimals, picture->has_exponent ? 'E' : 'f');
        g_string_append(out, g_ascii_formatd(text, sizeof text, format, fabs(real)));
        return isfinite(real);
    }
    Exact exact = exact_of(number);
    exact.units = exact.units < 0 ? -exact.units : exact.units;
    if (!exact_calculate(OP_ADD, exact, (Exact){5, decimals + 1}, decimals, &exact))
        return false;
    exact_append_text(out, exact);
    return true;
}

// Fills the places from the right, after one for the sign. False if they are too few.
static bool append_places(GString *out, const char *digits, size_t count, char sign, const Picture *picture)
{
    const size_t first_zero = strcspn(picture->places, "0");
    size_t place = picture->place_count;
    g_string_append_printf(out, "%*s", (int)place + 1, "");
    for (; place && (count || place > first_zero); place--) {
        if (!g_ascii_isdigit(picture->places[place - 1]))
            out->str[place] = ',';
        else
            out->str[place] = (char)(count ? digits[--count] : '0');
    }
    out->str[place] = sign;
    return count == 0;
}

static void append_pictured(GString *out, Value number, const Picture *picture)
{
    g_autoptr(GString) magnitude = g_string_new(NULL);
    bool fits = append_magnitude(magnitude, number, picture);
    const char sign = (number.kind == TYPE_FLOAT ? number.real < 0 : exact_of(number).units < 0) ? '-' : ' ';
    const size_t whole = strcspn(magnitude->str, ".");
    if (fits && picture->has_exponent) {
        g_string_append_printf(out, "%c%s", sign, magnitude->str);
    } else if (fits) {
        const bool omits_zero = !picture->place_count && magnitude->str[0] == '0';
        fits = append_places(out, magnitude->str, omits_zero ? 0 : whole, sign, picture);
        g_string_append(out, picture->has_point && !picture->decimals ? "." : magnitude->str + whole);
    }
    if (!fits) {
        g_string_set_size(out, 1 + picture->place_count + picture->has_point + picture->decimals);
        memset(out->str, '#', out->len);
    }
    if (picture->is_trimmed)
        g_string_erase(out, 0, (gssize)strspn(out->str, " "));
}

Value format_number(const Call *call, Value number, const char *format)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Picture picture;
    if (number.kind == TYPE_INTEGER || number.kind == TYPE_LONG) {
        if (!append_whole(out, number, format))
            return CALL_FAIL(call, "'%.80s' is not a format with one conversion such as %%d", format);
    } else if (read_picture(format, &picture)) {
        append_pictured(out, number, &picture);
    } else {
        return CALL_FAIL(call, "'%.80s' is not a picture such as 990.99", format);
    }
    return call_string(call, out->str, out->len);
}
