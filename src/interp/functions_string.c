// Functions of strings. Places count characters, from 0.
#include "interp/functions.h"

static Value part_result(const Call *call, const char *start, const char *end)
{
    return call_string(call, start, (size_t)(end - start));
}

Value call_concatenate(const Call *call)
{
    size_t size = 0;
    bool has_any = false;
    for (uint32_t i = 0; i < call->count; i++) {
        has_any |= !value_is_null(call->arguments[i]);
        size += value_is_null(call->arguments[i]) ? 0 : call->arguments[i].string->length;
    }
    const Value result = has_any ? call_string(call, NULL, size) : NULL_VALUE;
    if (value_is_null(result))
        return result;
    char *next = result.string->text;
    for (const Value *part = call->arguments; part < call->arguments + call->count; part++)
        if (!value_is_null(*part))
            next = mempcpy(next, part->string->text, part->string->length);
    return result;
}

static Value length(const Call *call)
{
    const Value text = call->arguments[0];
    return call_result(call, text.kind == TYPE_BINARY ? text.string->length
                                                      : (int64_t)characters_count(call_text(call, 0)));
}

static Value slice(const Call *call, int64_t start, int64_t count)
{
    if (start < 0 || count < 0)
        return NULL_VALUE;
    const Characters rest = characters_skip(call_text(call, 0), (size_t)start);
    return part_result(call, rest.start, characters_skip(rest, (size_t)count).start);
}

static Value substring(const Call *call)
{
    return slice(call, call->arguments[1].integer, call->arguments[2].integer);
}

static Value left(const Call *call)
{
    return slice(call, 0, call->arguments[1].integer);
}

static Value right(const Call *call)
{
    const int64_t count = call->arguments[1].integer, surplus = length(call).integer - count;
    return slice(call, MAX(surplus, 0), count);
}

static Value like(const Call *call)
{
    return call_result(call, characters_are_like(call->machine, call->expr->pos, call_text(call, 0),
                                                 call_text(call, 1), true));
}

static bool starts_with(const Call *call, Characters text, Characters part)
{
    const size_t size = characters_size(part);
    return size <= characters_size(text) && call_spend(call, size / LIMIT_BYTES_PER_STEP) &&
           memcmp(text.start, part.start, size) == 0;
}

// patindex(text, pattern, nth, from, is literal). Matches may overlap.
static Value pattern_index(const Call *call)
{
    int64_t wanted = call->arguments[2].integer, place = call->count > 3 ? call->arguments[3].integer : 0;
    if (wanted < 1 || place < 0)
        return NULL_VALUE;
    const bool is_literal = call->count > 4 && value_is_true(call->arguments[4]);
    const Characters pattern = call_text(call, 1);
    for (Characters rest = characters_skip(call_text(call, 0), (size_t)place);
         rest.start < rest.end && !call->machine->fault.is_set; rest = characters_skip(rest, 1), place++) {
        wanted -= is_literal ? starts_with(call, rest, pattern)
                             : characters_are_like(call->machine, call->expr->pos, rest, pattern, false);
        if (!wanted)
            return call_result(call, place);
    }
    return call_result(call, -1);
}

// Letter by letter, since GLib's functions for whole strings go by the locale.
static Value change_case(const Call *call)
{
    const Characters text = call_text(call, 0);
    g_autoptr(GString) out = g_string_sized_new(characters_size(text));
    for (const char *c = text.start; c < text.end;) {
        const gunichar letter = g_utf8_get_char_validated(c, text.end - c);
        if (g_unichar_validate(letter)) {
            g_string_append_unichar(
                out, (call_is(call, FN_UPPER) ? g_unichar_toupper : g_unichar_tolower)(letter));
            c = g_utf8_next_char(c);
        } else {
            g_string_append_c(out, *c++);
        }
    }
    return call_string(call, out->str, out->len);
}

static Value trim(const Call *call)
{
    Characters text = call_text(call, 0);
    while (!call_is(call, FN_RTRIM) && text.start < text.end && g_ascii_isspace(*text.start))
        text.start++;
    while (!call_is(call, FN_LTRIM) && text.start < text.end && g_ascii_isspace(text.end[-1]))
        text.end--;
    return part_result(call, text.start, text.end);
}

static Value replace(const Call *call)
{
    Characters rest = call_text(call, 0);
    const String *old = call->arguments[1].string, *new = call->arguments[2].string;
    if (!old->length)
        return call->arguments[0];
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *found; out->len <= LIMIT_STRING_BYTES &&
                            (found = memmem(rest.start, characters_size(rest), old->text, old->length));) {
        g_string_append_len(out, rest.start, found - rest.start);
        g_string_append_len(out, new->text, new->length);
        rest.start = found + old->length;
    }
    g_string_append_len(out, rest.start, rest.end - rest.start);
    return call_string(call, out->str, out->len);
}

static Value first_code(const Call *call)
{
    const String *text = call->arguments[0].string;
    const gunichar code = g_utf8_get_char_validated(text->text, text->length);
    return g_unichar_validate(code) ? call_result(call, code) : NULL_VALUE;
}

static Value from_codes(const Call *call)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const Value *code = call->arguments; code < call->arguments + call->count; code++) {
        if (code->integer <= 0 || !g_unichar_validate((gunichar)code->integer))
            return NULL_VALUE;
        g_string_append_unichar(out, (gunichar)code->integer);
    }
    return call_string(call, out->str, out->len);
}

static Value print(const Call *call)
{
    const Surroundings *surroundings = &call->machine->surroundings;
    for (uint32_t i = 0; surroundings->print && i < call->count; i++)
        if (!value_is_null(call->arguments[i]))
            surroundings->print(call_text(call, i).start, surroundings->data);
    return NULL_VALUE;
}

const FunctionRow string_functions[] = {
    {FN_CONCAT, call_concatenate},
    {FN_LENGTH, length},
    {FN_SUBSTR, substring},
    {FN_LEFT, left},
    {FN_RIGHT, right},
    {FN_LIKE, like},
    {FN_PATINDEX, pattern_index},
    {FN_LOWER, change_case},
    {FN_UPPER, change_case},
    {FN_TRIM, trim},
    {FN_LTRIM, trim},
    {FN_RTRIM, trim},
    {FN_REPLACE, replace},
    {FN_ASCII, first_code},
    {FN_CHAR, from_codes},
    {FN_PRINT, print},
    {0},
};
