// Regular expressions.
#include "interp/functions.h"

// Patterns may come from data, so only so many are kept.
enum { MOST_KEPT = 256 };

static GHashTable *kept_patterns(Machine *machine)
{
    GHashTable *kept = machine_resource(machine, "patterns");
    if (!kept) {
        kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_regex_unref);
        machine_keep(machine, "patterns", kept, (GDestroyNotify)g_hash_table_unref);
    }
    return kept;
}

// PCRE's limit on work starts afresh at each place that it tries. So the search is made part of one anchored
// match, after the pattern has been seen to stand on its own.
static GRegex *compile_pattern(const char *pattern)
{
    g_autoptr(GRegex) alone = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *search = g_strdup_printf("(*LIMIT_MATCH=%d)(*LIMIT_HEAP=%d).*?\\K(?:%s)", LIMIT_STEPS,
                                              LIMIT_STRING_BYTES >> 10, pattern);
    return alone ? g_regex_new(search, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, 0, NULL)
                 : NULL;
}

static const GRegex *find_pattern(Machine *machine, const char *pattern)
{
    GHashTable *kept = kept_patterns(machine);
    GRegex *regex = g_hash_table_lookup(kept, pattern);
    if (regex || !(regex = compile_pattern(pattern)))
        return regex;
    if (g_hash_table_size(kept) == MOST_KEPT)
        g_hash_table_remove_all(kept);
    g_hash_table_insert(kept, g_strdup(pattern), regex);
    return regex;
}

// GRegex trusts its text to be UTF-8.
static bool is_searchable(const Call *call, const String *text)
{
    if (text->length > LIMIT_REGEX_BYTES)
        CALL_FAIL(call, "%s() takes text of at most %d bytes", call_name(call), LIMIT_REGEX_BYTES);
    else if (!g_utf8_validate_len(text->text, text->length, NULL))
        CALL_FAIL(call, "%s() needs UTF-8 text without NULs", call_name(call));
    return !call->machine->fault.is_set && call_spend(call, text->length);
}

// False if there is no match, or a fault.
static bool find_match(const Call *call, Characters *match)
{
    const String *text = call->arguments[0].string, *pattern = call->arguments[1].string;
    if (!is_searchable(call, text) || !is_searchable(call, pattern))
        return false;
    const GRegex *regex = find_pattern(call->machine, pattern->text);
    g_autoptr(GMatchInfo) info = NULL;
    g_autoptr(GError) error = NULL;
    int start, end;
    if (!regex) {
        CALL_FAIL(call, "'%.80s' is not a regular expression", pattern->text);
    } else if (g_regex_match_full(regex, text->text, text->length, 0, 0, &info, &error) &&
               g_match_info_fetch_pos(info, 0, &start, &end) && start <= end) {
        *match = (Characters){text->text + start, text->text + end};
        return true;
    } else if (error) {
        CALL_FAIL(call, "the regular expression '%.80s' takes too long on this text", pattern->text);
    }
    return false;
}

static Value search(const Call *call)
{
    return call_result(call, find_match(call, &(Characters){0}));
}

static Value first_match(const Call *call)
{
    Characters match;
    return find_match(call, &match) ? call_string(call, match.start, characters_size(match)) : NULL_VALUE;
}

// The new text is taken as it is: it can't refer to groups.
static Value replace_first(const Call *call)
{
    Characters match;
    if (!find_match(call, &match))
        return call->arguments[0];
    const Characters text = call_text(call, 0), new = call_text(call, 2);
    g_autoptr(GString) out = g_string_new_len(text.start, match.start - text.start);
    g_string_append_len(out, new.start, new.end - new.start);
    g_string_append_len(out, match.end, text.end - match.end);
    return call_string(call, out->str, out->len);
}

const FunctionRow regex_functions[] = {
    {FN_REGEXP_SEARCH, search},
    {FN_REGEXP_FIRSTSEARCH, first_match},
    {FN_REGEXP_REPLACE, replace_first},
    {0},
};
