// Conversions to and from text and binaries.
#include "interp/formats.h"

#include "interp/value_text.h"

static Value as_text(const Call *call)
{
    if (call->arguments[0].kind == TYPE_STRING)
        return call->arguments[0];
    g_autoptr(GString) out = g_string_new(NULL);
    value_append_text(out, call->arguments[0]);
    return call_string(call, out->str, out->len);
}

static Value same_bytes(const Call *call)
{
    return call_string(call, call->arguments[0].string->text, call->arguments[0].string->length);
}

static Value to_string(const Call *call)
{
    const Value value = call->arguments[0];
    if (call->count == 1)
        return value.kind == TYPE_BINARY ? same_bytes(call) : as_text(call);
    const char *format = call_text(call, 1).start;
    Civil civil;
    if (kind_is_instant(value.kind))
        return call_civil(call, 0, 2, &civil) ? format_date(call, &civil, format) : NULL_VALUE;
    if (value.kind >= TYPE_INTEGER && value.kind <= TYPE_FLOAT && call->count == 2)
        return format_number(call, value, format);
    return CALL_FAIL(
        call, "to_string() takes a format only for a number or an instant, and a zone only for an instant");
}

static Value unreadable(const Call *call, const char *wanted)
{
    return CALL_FAIL(call, "%s() needs %s, not '%.80s'", call_name(call), wanted,
                     call->arguments[0].string->text);
}

// Null if the text is not of that type.
static Value parse(const Call *call, Characters text, TypeKind kind)
{
    Value value;
    value_parse(text.start, characters_size(text), type_basic(kind), &value);
    return machine_adopt(call->machine, value);
}

static Value to_number(const Call *call)
{
    return call->arguments[0].kind == TYPE_STRING ? parse(call, call_text(call, 0), call->expr->type->kind)
                                                  : call_convert(call, call->arguments[0]);
}

// [-][days day[s]] [h:m[:s[.fraction]]], where the word may be left out before a time.
static Value parse_interval(const Call *call, Characters text)
{
    const bool is_negative = *text.start == '-';
    text.start += is_negative;
    const size_t digits = strspn(text.start, "0123456789");
    Value days = value_of(TYPE_LONG, 0), clock = days;
    if (text.start[digits] != ':') {
        days = parse(call, (Characters){text.start, text.start + digits}, TYPE_LONG);
        text.start += digits + strspn(text.start + digits, " ");
        if (g_ascii_strncasecmp(text.start, "day", 3) == 0)
            text.start += g_ascii_tolower(text.start[3]) == 's' ? 4 : 3;
    }
    if (text.start < text.end)
        clock = parse(call, text, TYPE_TIME);
    const Int128 total = (Int128)days.integer * G_TIME_SPAN_DAY + clock.integer;
    return value_is_null(days) || value_is_null(clock) || total > INT64_MAX
               ? NULL_VALUE
               : call_result(call, (int64_t)(is_negative ? -total : total));
}

static Value to_interval(const Call *call)
{
    const Value count = to_number(call);
    return value_is_null(count) && call->arguments[0].kind == TYPE_STRING
               ? parse_interval(call, call_text(call, 0))
               : count;
}

// Further decimals are cut off, as in a cast; but text is never wrapped.
static Value to_exact(const Call *call)
{
    if (call->arguments[0].kind != TYPE_STRING)
        return call_convert(call, call->arguments[0]);
    const Characters text = call_text(call, 0);
    const Type *type = call->expr->type;
    Exact exact;
    if (!exact_parse(text.start, characters_size(text), &exact) ||
        !exact_rescale(exact, type->scale, &exact) ||
        (type->kind == TYPE_MONEY && exact.units != (int64_t)exact.units))
        return unreadable(call, "a number that fits its type");
    return machine_exact(call->machine, call->expr->pos, type, exact);
}

static Value to_instant(const Call *call)
{
    const Value value = call->arguments[0];
    if (value.kind != TYPE_STRING)
        return call->count == 1 ? call_convert(call, value)
                                : CALL_FAIL(call, "%s() takes a format only for a string", call_name(call));
    if (call->count > 1)
        return parse_date(call, value.string, call_text(call, 1).start);
    const Value instant = parse(call, call_text(call, 0), TYPE_BIGDATETIME);
    return value_is_null(instant) ? unreadable(call, "an instant such as 2010-05-04 12:00:01")
                                  : call_convert(call, instant);
}

static Value to_binary(const Call *call)
{
    return call->arguments[0].kind == TYPE_STRING ? same_bytes(call) : call_convert(call, call->arguments[0]);
}

static Value from_hex(const Call *call)
{
    const Value binary = parse(call, call_text(call, 0), TYPE_BINARY);
    return value_is_null(binary) ? unreadable(call, "pairs of hexadecimal digits") : binary;
}

static Value to_base64(const Call *call)
{
    const String *binary = call->arguments[0].string;
    g_autofree char *text = g_base64_encode((const guchar *)binary->text, binary->length);
    return call_string(call, text, strlen(text));
}

// GLib passes over what it can't read, so the bytes must give the same text again.
static Value from_base64(const Call *call)
{
    const Characters text = call_text(call, 0);
    gsize size;
    g_autofree guchar *bytes = g_base64_decode(text.start, &size);
    g_autofree char *again = g_base64_encode(bytes, size);
    return strlen(again) == characters_size(text) && strcmp(again, text.start) == 0
               ? call_string(call, (const char *)bytes, size)
               : unreadable(call, "base64");
}

// Bytes count from 1.
static Value extract(const Call *call)
{
    const String *binary = call->arguments[0].string;
    const int64_t start = MIN(call->arguments[1].integer - 1, binary->length),
                  count = call->arguments[2].integer;
    return start < 0 || count < 0
               ? NULL_VALUE
               : call_string(call, binary->text + start, (size_t)MIN(count, binary->length - start));
}

static Value to_network_order(const Call *call)
{
    const uint64_t bytes = GUINT64_TO_BE((uint64_t)call->arguments[0].integer);
    const size_t size = call->arguments[0].kind == TYPE_LONG ? sizeof(int64_t) : sizeof(int32_t);
    return call_string(call, (const char *)&bytes + sizeof bytes - size, size);
}

static Value from_network_order(const Call *call)
{
    const String *binary = call->arguments[0].string;
    uint32_t bytes;
    if (binary->length != sizeof bytes)
        return CALL_FAIL(call, "fromnetbinary() needs four bytes, not %u", binary->length);
    memcpy(&bytes, binary->text, sizeof bytes);
    return call_result(call, GUINT32_FROM_BE(bytes));
}

const FunctionRow convert_functions[] = {
    {FN_STRING, as_text},
    {FN_TO_STRING, to_string},
    {FN_XMLSERIALIZE, same_bytes},
    {FN_TO_INTEGER, to_number},
    {FN_TO_LONG, to_number},
    {FN_TO_FLOAT, to_number},
    {FN_TO_BOOLEAN, to_number},
    {FN_TO_INTERVAL, to_interval},
    {FN_TO_BINARY, to_binary},
    {FN_TO_MONEY, to_exact},
    {FN_TO_DECIMAL, to_exact},
    {FN_TO_DATE, to_instant},
    {FN_TO_TIMESTAMP, to_instant},
    {FN_TO_BIGDATETIME, to_instant},
    {FN_UNDATE, to_instant},
    {FN_UNBIGDATETIME, to_instant},
    {FN_HEX_STRING, as_text},
    {FN_HEX_BINARY, from_hex},
    {FN_BASE64_STRING, to_base64},
    {FN_BASE64_BINARY, from_base64},
    {FN_EXTRACT, extract},
    {FN_TONETBINARY, to_network_order},
    {FN_FROMNETBINARY, from_network_order},
    {0},
};
