// Numbers, strings, instants and intervals.
#include "splash/parser.h"

#include <math.h>

// A number's text, taken apart.
typedef struct Numeral {
    const char *whole, *fraction, *exponent, *suffix;
    int whole_length, fraction_length, exponent_length, suffix_length;
    bool has_point;
} Numeral;

static int count_digits(const char *text)
{
    return (int)strspn(text, "0123456789");
}

static Numeral split_numeral(const Token *token)
{
    Numeral numeral = {.whole = token->text, .whole_length = count_digits(token->text)};
    const char *c = token->text + numeral.whole_length;
    numeral.has_point = *c == '.';
    numeral.fraction = c + numeral.has_point;
    numeral.fraction_length = count_digits(numeral.fraction);
    numeral.exponent = c = numeral.fraction + numeral.fraction_length;
    if (*c == 'e' || *c == 'E') {
        const int head = c[1] == '+' || c[1] == '-' ? 2 : 1, digits = count_digits(c + head);
        numeral.exponent_length = digits ? head + digits : 0;
    }
    numeral.suffix = c + numeral.exponent_length;
    numeral.suffix_length = (int)(token->text + token->length - numeral.suffix);
    return numeral;
}

// The value times ten to the `scale`, with further digits cut off. False on overflow.
static bool scaled_value(const Numeral *numeral, int scale, int64_t *value)
{
    *value = 0;
    for (int i = 0; i < numeral->whole_length + scale; i++) {
        const int place = i - numeral->whole_length;
        const int digit = place < 0                          ? numeral->whole[i] - '0'
                          : place < numeral->fraction_length ? numeral->fraction[place] - '0'
                                                             : 0;
        if (__builtin_mul_overflow(*value, 10, value) || __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return true;
}

// Returns the end of the copy.
static char *copy_digits(char *to, const char *digits, int count)
{
    return count ? mempcpy(to, digits, (size_t)count) : stpcpy(to, "0");
}

// CCL's grammar wants a point, and people want a digit on each side of it.
static const char *spell_with_point(Arena *arena, const Numeral *numeral, int fraction_length,
                                    const char *tail, int tail_length)
{
    char *spelling =
        arena_alloc(arena, sizeof "0.0" + (size_t)(numeral->whole_length + fraction_length + tail_length));
    char *end = copy_digits(spelling, numeral->whole, numeral->whole_length);
    *end++ = '.';
    memcpy(copy_digits(end, numeral->fraction, fraction_length), tail, (size_t)tail_length);
    return spelling;
}

static Expr *fail_number(Parser *parser, const Token *token, const char *complaint)
{
    parser_fail(parser, token->pos, "'%.*s' %s", (int)token->length, token->text, complaint);
    return expr_integer(parser->arena, token->pos, type_basic(TYPE_ERROR), 0);
}

static Expr *money_literal(Parser *parser, const Token *token, const Numeral *numeral)
{
    const Type *type = parser->money;
    if (numeral->suffix_length > 1) {
        const guint64 scale = g_ascii_strtoull(numeral->suffix + 1, NULL, 10);
        if (count_digits(numeral->suffix + 1) != numeral->suffix_length - 1 || scale < 1 ||
            scale > MAX_MONEY_SCALE)
            return fail_number(parser, token, "is not money: its scale must be from 1 to 15");
        type = type_money((unsigned)scale);
    }
    int64_t value;
    if (!scaled_value(numeral, type->scale, &value))
        return fail_number(parser, token, "is too large for money");
    const int kept = MIN(numeral->fraction_length, type->scale);
    if ((int)strspn(numeral->fraction + kept, "0") < numeral->fraction_length - kept)
        report(parser->context, DIAG_MONEY_DIGITS, token->pos, "'%.*s' is cut to %d decimals",
               (int)token->length, token->text, type->scale);
    Expr *expr = expr_integer(parser->arena, token->pos, type, value);
    const char *suffix = type->is_plain_money ? "d" : arena_format(parser->arena, "d%d", type->scale);
    expr->literal.spelling = spell_with_point(parser->arena, numeral, kept, suffix, (int)strlen(suffix));
    return expr;
}

static Expr *float_literal(Parser *parser, const Token *token, const Numeral *numeral)
{
    Expr *expr = expr_integer(parser->arena, token->pos, type_basic(TYPE_FLOAT), 0);
    expr->literal.spelling = spell_with_point(parser->arena, numeral, numeral->fraction_length,
                                              numeral->exponent, numeral->exponent_length);
    expr->literal.real = g_ascii_strtod(expr->literal.spelling, NULL);
    return isinf(expr->literal.real) ? fail_number(parser, token, "is too large for a float") : expr;
}

static Expr *whole_literal(Parser *parser, const Token *token, const Numeral *numeral)
{
    int64_t value;
    if (!scaled_value(numeral, 0, &value))
        return fail_number(parser, token, "does not fit in 64 bits");
    const bool is_long = numeral->suffix_length || value > INT32_MAX;
    return expr_integer(parser->arena, token->pos, type_basic(is_long ? TYPE_LONG : TYPE_INTEGER), value);
}

Expr *parse_number(Parser *parser)
{
    const Token token = parser->token;
    const Numeral numeral = split_numeral(&token);
    const int suffix = numeral.suffix_length ? g_ascii_tolower(*numeral.suffix) : 0;
    const bool is_whole = !numeral.has_point && !numeral.exponent_length;
    parser_advance(parser);
    if (suffix == 'd' && !numeral.exponent_length)
        return money_literal(parser, &token, &numeral);
    if (is_whole && (!suffix || (suffix == 'l' && numeral.suffix_length == 1)))
        return whole_literal(parser, &token, &numeral);
    return suffix ? fail_number(parser, &token, "is not a number") : float_literal(parser, &token, &numeral);
}

// 0 where the backslash starts no escape. It then stands for itself, as in published Windows paths.
static char unescape(char letter)
{
    switch (letter) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    case '\\':
    case '\'':
    case '"': return letter;
    default: return 0;
    }
}

Expr *parse_string(Parser *parser)
{
    const Token token = parser->token;
    parser_expect(parser, TOKEN_STRING);
    char *text = arena_alloc(parser->arena, token.length), *out = text;
    const char *end = token.text + token.length - 1;
    for (const char *c = token.text + 1; !parser->is_stuck && c < end; c++) {
        if (*c == '\\' && unescape(c[1]))
            *out++ = unescape(*++c);
        else if (*c == token.text[0]) // a doubled quote
            *out++ = *++c;
        else if (*c != '\r' || c[1] != '\n')
            *out++ = *c;
    }
    Expr *expr = expr_string(parser->arena, token.pos, text);
    // What some escapes mean is not documented. Kept as they are, they mean the same on both servers.
    char *spelling = !parser->is_stuck && memchr(token.text, '\\', token.length)
                         ? arena_string(parser->arena, token.text, token.length)
                         : NULL;
    if (spelling && spelling[0] == '\'' && !strstr(spelling, "''") && !strpbrk(spelling, "\r\n"))
        expr->literal.spelling = spelling;
    return expr;
}

int64_t time_unit_microseconds(Keyword unit)
{
    static const int64_t microseconds[KEYWORD_COUNT] = {
        [KW_DAY] = G_TIME_SPAN_DAY,
        [KW_DAYS] = G_TIME_SPAN_DAY,
        [KW_HOUR] = G_TIME_SPAN_HOUR,
        [KW_HOURS] = G_TIME_SPAN_HOUR,
        [KW_HR] = G_TIME_SPAN_HOUR,
        [KW_MINUTE] = G_TIME_SPAN_MINUTE,
        [KW_MINUTES] = G_TIME_SPAN_MINUTE,
        [KW_MIN] = G_TIME_SPAN_MINUTE,
        [KW_SECOND] = G_TIME_SPAN_SECOND,
        [KW_SECONDS] = G_TIME_SPAN_SECOND,
        [KW_SEC] = G_TIME_SPAN_SECOND,
        [KW_MILLISECOND] = 1000,
        [KW_MILLISECONDS] = 1000,
        [KW_MILLIS] = 1000,
        [KW_MICROSECOND] = 1,
        [KW_MICROSECONDS] = 1,
        [KW_MICROS] = 1,
    };
    return microseconds[unit];
}

// Adds a number of units to a sum of microseconds. False on overflow.
static bool add_units(int64_t *sum, const Numeral *numeral, int64_t unit)
{
    enum { DIGITS = 6 };
    Numeral fraction = *numeral;
    fraction.whole_length = 0;
    int64_t whole, millionths;
    return scaled_value(numeral, 0, &whole) && scaled_value(&fraction, DIGITS, &millionths) &&
           !__builtin_mul_overflow(whole, unit, &whole) && !__builtin_add_overflow(*sum, whole, sum) &&
           !__builtin_add_overflow(*sum, millionths * unit / G_USEC_PER_SEC, sum);
}

// interval = number unit { number unit }
Expr *parse_interval(Parser *parser)
{
    Expr *expr = expr_integer(parser->arena, parser->token.pos, type_basic(TYPE_INTERVAL), 0);
    g_autoptr(GString) spelling = g_string_new(NULL);
    uint64_t units_seen = 0;
    do {
        const Token number = parser->token, unit = parser_peek(parser, 1);
        if (!parser_accept(parser, TOKEN_NUMBER) || !time_unit_microseconds(unit.keyword)) {
            parser_expected(parser, "a length of time, such as 5 seconds");
            return expr;
        }
        const Numeral numeral = split_numeral(&number);
        if (numeral.exponent_length || numeral.suffix_length ||
            !add_units(&expr->literal.integer, &numeral, time_unit_microseconds(unit.keyword)))
            return fail_number(parser, &number, "does not fit in an interval");
        const int64_t length = time_unit_microseconds(unit.keyword);
        const uint64_t bit = (uint64_t)1 << g_bit_storage((gulong)length); // no two units are of like size
        if (parser->dialect == DIALECT_CCL && (units_seen & bit))
            return fail_number(parser, &number, "has a unit that this interval has already");
        units_seen |= bit;
        g_string_append_printf(spelling, " %.*s %s", (int)number.length, number.text, unit.name->text);
        parser_advance(parser);
    } while (parser_at(parser, TOKEN_NUMBER));
    expr->literal.spelling =
        arena_string(parser->arena, g_string_ascii_up(spelling)->str + 1, spelling->len - 1);
    return expr;
}

// Y-M-D [h:m[:s[.fraction]]], or [days [DAY]] [h:m[:s[.fraction]]]
static bool read_time_text(const char *text, bool is_instant, int64_t *microseconds)
{
#define CLOCK "(?:(\\d\\d?):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d*)?))?)?\\s*$"
    const char *pattern = is_instant ? "^\\s*(\\d{1,4})-(\\d\\d?)-(\\d\\d?)[ T]?" CLOCK
                                     : "^\\s*()()(?:(\\d{1,8})(?!\\d|:)\\s*(?:days?)?)?\\s*" CLOCK;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return false;
    enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PARTS };
    double part[PARTS];
    for (int i = 0; i < PARTS; i++) {
        g_autofree char *digits = g_match_info_fetch(match, i + 1);
        part[i] = digits ? g_ascii_strtod(digits, NULL) : 0;
    }
    *microseconds = (int64_t)part[HOUR] * G_TIME_SPAN_HOUR + (int64_t)part[MINUTE] * G_TIME_SPAN_MINUTE +
                    llround(part[SECOND] * G_USEC_PER_SEC);
    g_autoptr(GDateTime) day =
        is_instant ? g_date_time_new_utc((int)part[YEAR], (int)part[MONTH], (int)part[DAY], 0, 0, 0) : NULL;
    *microseconds += day ? g_date_time_to_unix(day) * G_USEC_PER_SEC : (int64_t)part[DAY] * G_TIME_SPAN_DAY;
    return (day || !is_instant) && part[HOUR] < 24 && part[MINUTE] < 60 && part[SECOND] < 60;
}

// time_literal = ( TIMESTAMP | INTERVAL ) string
Expr *parse_time_literal(Parser *parser)
{
    const bool is_instant = parser_at_word(parser, KW_TIMESTAMP);
    Expr *expr = expr_integer(parser->arena, parser->token.pos,
                              type_basic(is_instant ? TYPE_BIGDATETIME : TYPE_INTERVAL), 0);
    parser_advance(parser);
    const Expr *text = parse_string(parser);
    if (!read_time_text(text->literal.string, is_instant, &expr->literal.integer))
        parser_fail(parser, text->pos,
                    is_instant ? "expected an instant such as '2010-05-04 12:00:01'"
                               : "expected an interval such as '2 days 01:30:00'");
    expr->literal.spelling =
        arena_format(parser->arena, "%s '%s'", is_instant ? "TIMESTAMP" : "INTERVAL", text->literal.string);
    return expr;
}
