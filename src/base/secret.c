#include "base/secret.h"

#include <string.h>

static const char blanks[] = " \t\r\n";
static const char *const telling_words[] = {"passw", "passphrase", "pwd", "secret", "credential"};

static bool has_prefix(const char *text, const char *prefix)
{
    return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_word(const char *word, size_t length, const char *wanted)
{
    return length == strlen(wanted) && has_prefix(word, wanted);
}

static bool starts_telling_word(const char *text, size_t length)
{
    const char first = (char)(*text | 0x20);
    if (first != 'p' && first != 's' && first != 'c')
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(telling_words); i++)
        if (first == telling_words[i][0] && strlen(telling_words[i]) <= length &&
            has_prefix(text, telling_words[i]))
            return true;
    return false;
}

bool secret_is_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (starts_telling_word(name + i, length - i))
            return true;
    if (length < 4 || !has_prefix(name + length - 4, "pass"))
        return false;
    // pass, db_pass and dbPass, but not bypass
    return length == 4 || !g_ascii_isalpha(name[length - 5]) ||
           (name[length - 4] == 'P' && g_ascii_islower(name[length - 5]));
}

static bool overwrite(char *from, const char *to)
{
    for (char *c = from; c < to; c++)
        if (*c != '\n' && *c != '\r')
            *c = '*';
    return from < to;
}

static char *skip_blanks(const char *text)
{
    return (char *)text + strspn(text, blanks);
}

static bool is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
}

static char *skip_word(const char *text)
{
    while (is_word_byte(*text))
        text++;
    return (char *)text;
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool starts_assignment(const char *text)
{
    return is_word_byte(*text) && *skip_blanks(skip_word(text)) == '=';
}

// A quote that something else follows is part of a password that was not escaped.
static bool can_close_value(const char *quote)
{
    const char *next = quote + 1 + strspn(quote + 1, " \t");
    return strchr("\r\n>;,)", *next) || has_prefix(next, "/>") || has_prefix(next, "</") ||
           (next > quote + 1 && starts_assignment(next));
}

// A value whose closing quote is missing runs to the end of the text.
static const char *quoted_value_end(const char *opening)
{
    bool has_met_quote = false;
    const char *c = opening + 1;
    for (; *c && !(has_met_quote && *c == '\n'); c++) {
        if (*c == *opening && can_close_value(c))
            break;
        has_met_quote |= *c == *opening;
        c += *opening == '\'' && c[0] == '\\' && c[1];
    }
    return c;
}

// Blanks and XML's references belong to a bare value. In the query of a URL, the next parameter ends it.
static const char *bare_value_end(const char *value, bool is_in_query)
{
    const char *closing = *value == '{' ? "}" : has_prefix(value, "&quot;") ? "&quot;" : NULL;
    const char *c = value;
    for (; *c && *c != '\r' && *c != '\n'; c++) {
        if (closing) {
            closing = c > value && has_prefix(c, closing) && c[1] != '}' && c[-1] != '}' ? NULL : closing;
            c -= !closing && *c == '&';
        } else if (*c == ';' || has_prefix(c, "</") || has_prefix(c, "/>") || has_prefix(c, "-->") ||
                   (is_quote(*c) && can_close_value(c))) {
            break;
        } else if (*c == '&') {
            const char *end = skip_word(c + 1 + (c[1] == '#'));
            if (is_in_query && starts_assignment(*end == ';' ? end + 1 : c + 1))
                break;
            c = *end == ';' ? end : c;
        }
    }
    while (c > value && c[-1] == ' ')
        c--;
    return c;
}

static bool hide_value(char *value, bool is_in_query)
{
    return is_quote(*value) ? overwrite(value + 1, quoted_value_end(value))
                            : overwrite(value, bare_value_end(value, is_in_query));
}

static bool starts_tag(const char *text, const char *c)
{
    if (c[0] != '<' || !g_ascii_isalpha(c[1]) || (c > text && !strchr(">- \t\r\n", c[-1])))
        return false;
    const char after = *skip_word(c + 1);
    return g_ascii_isspace(after) || after == '>' || after == '/' || after == ':';
}

// The value of the next `word=` before `end`, or null. The word is left in `*word` and `*length`.
static char *next_attribute(char *c, const char *end, const char **word, size_t *length)
{
    while (c < end) {
        char *after = skip_word(c), *sign = after > c ? skip_blanks(after) : c;
        if (after > c && *sign == '=') {
            *word = c;
            *length = (size_t)(after - c);
            return skip_blanks(sign + 1);
        }
        c = after > c ? after : c + 1;
    }
    return NULL;
}

static bool names_secret(char *tag, const char *end)
{
    const char *word;
    size_t length;
    for (char *value = tag; (value = next_attribute(value, end, &word, &length));) {
        const char *name = value + is_quote(*value);
        if (is_word(word, length, "name") && secret_is_name(name, strcspn(name, "\"'=<>\r\n")))
            return true;
    }
    return false;
}

// <ConnectionParam name="password" value="..."/>, with the attributes in any order or the value as text. In
// a parameter, any other attribute may be a misspelt `value`.
static bool hide_parameter(char *tag, const char *end)
{
    enum { SUFFIX = sizeof "param" - 1 };
    const char *tag_name_end = skip_word(tag + (*tag == '<')), *word;
    const bool is_parameter = tag_name_end - tag >= SUFFIX && has_prefix(tag_name_end - SUFFIX, "param");
    bool found = false;
    size_t length;
    for (char *value = tag; (value = next_attribute(value, end, &word, &length));)
        if (is_parameter ? !is_word(word, length, "name") : is_word(word, length, "value"))
            found |= hide_value(value, false);
    char *close = memchr(tag, '>', (size_t)(end - tag));
    if (close && close > tag && close[-1] != '/' && close[-1] != '-') {
        const char *end_tag = g_strstr_len(close, end - close, "</");
        found |= overwrite(skip_blanks(close + 1), end_tag ? end_tag : end);
    }
    return found;
}

static bool hide_parameters(char *text)
{
    bool found = false;
    for (char *tag = text, *end; *tag; tag = end) {
        for (end = strchrnul(tag + 1, '<'); *end && !starts_tag(text, end);)
            end = strchrnul(end + 1, '<');
        found |= names_secret(tag, end) && hide_parameter(tag, end);
    }
    return found;
}

// user:password@host, or Oracle's user/password@host
static bool hide_in_address(char *user, char separator)
{
    enum { LONGEST_ADDRESS = 1024 };
    size_t length = 0;
    while (length < LONGEST_ADDRESS && user[length] && user[length] != '"' && !g_ascii_isspace(user[length]))
        length++;
    const char *at = memrchr(user, '@', length);
    char *mark = memchr(user, separator, length);
    if (!at || !mark)
        return false;
    const bool is_port = g_ascii_isdigit(mark[1]) && mark[1 + strspn(mark + 1, G_CSET_DIGITS)] == '/';
    return !is_port && overwrite(mark + 1, at);
}

static bool follows_query_sign(const char *text, const char *word)
{
    enum { ESCAPED = sizeof "&amp;" - 1 };
    return (word > text && (word[-1] == '?' || word[-1] == '&')) ||
           (word - text >= ESCAPED && has_prefix(word - ESCAPED, "&amp;"));
}

static bool hide_as_written(char *text)
{
    bool found = hide_parameters(text);
    for (char *c = text; *c;) {
        if (!is_word_byte(*c)) {
            found |= *c == ':' && has_prefix(c, "://") && hide_in_address(c + 3, ':');
            c++;
            continue;
        }
        const char *word = c;
        c = skip_word(c);
        const size_t length = (size_t)(c - word);
        if (*c == ':' && (is_word(word, length, "thin") || is_word(word, length, "oci")))
            found |= hide_in_address(c + 1, '/');
        char *next = skip_blanks(c);
        next += next[0] == ':' && next[1] == '=';
        if ((*next == '=' || *next == ':') && secret_is_name(word, length))
            found |= hide_value(skip_blanks(next + 1), follows_query_sign(text, word));
        else if (*next == '\'' && next > c && !can_close_value(next) && secret_is_name(word, length))
            found |= hide_value(next, false); // a property whose '=' was forgotten
    }
    return found;
}

// Takes one character, or one XML reference to a character that can't end a value or a tag.
static char take_character(char **text)
{
    char *c = (*text)++, *end = c;
    if (c[0] != '&' || c[1] != '#')
        return *c;
    const guint64 code = g_ascii_strtoull(c + 2 + (c[2] == 'x'), &end, c[2] == 'x' ? 16 : 10);
    if (*end != ';' || code <= ' ' || code > '~' || strchr("\"'<>&*", (int)code))
        return *c;
    *text = end + 1;
    return (char)code;
}

// To XML, p&#97;ssword is a password like any other.
static bool hide_behind_references(char *text)
{
    g_autofree char *plain = g_strdup(text);
    char *end = plain;
    for (char *c = text; *c;)
        *end++ = take_character(&c);
    *end = '\0';
    const bool found = hide_as_written(plain);
    char *c = text;
    for (const char *hidden = plain; found && *hidden; hidden++) {
        char *start = c;
        take_character(&c);
        if (*hidden == '*')
            overwrite(start, c);
    }
    return found;
}

// Most text has nothing that any of the rules looks for, and this tells so quickly.
static bool may_hold_secret(const char *text, size_t length)
{
    g_autofree char *lower = g_ascii_strdown(text, (gssize)length);
    for (size_t i = 0; i < G_N_ELEMENTS(telling_words); i++)
        if (strstr(lower, telling_words[i]))
            return true;
    return strstr(lower, "pass") || strchr(lower, '@') || strstr(lower, "&#");
}

bool secret_hide(char *text)
{
    if (!may_hold_secret(text, strlen(text)))
        return false;
    const bool found = hide_as_written(text);
    return (strstr(text, "&#") && hide_behind_references(text)) || found;
}

// What marks a value as secret may be on another line, anywhere in its tag.
enum { MOST_CONTEXT = 4096 };

static const char *context_start(const char *text, const char *start)
{
    const char *limit = start - MIN(start - text, MOST_CONTEXT);
    for (const char *c = start + 1; (c = memrchr(limit, '<', (size_t)(c - limit)));)
        if (starts_tag(text, c))
            return c;
    return limit;
}

static const char *context_end(const char *text, const char *end)
{
    const char *limit = end + strnlen(end, MOST_CONTEXT);
    for (const char *c = end; (c = memchr(c, '<', (size_t)(limit - c))); c++)
        if (starts_tag(text, c))
            return c;
    return limit;
}

static bool is_clean(const char *text, CleanStretch stretch, CleanStretch *known)
{
    enum { OVERLAP = 32 }; // longer than any telling word, which the end of the known stretch may have cut
    size_t unseen = stretch.from;
    if (known->from <= stretch.from && stretch.from + OVERLAP < known->to) {
        unseen = known->to - OVERLAP;
        stretch.to = MAX(stretch.to, known->to);
    }
    if (may_hold_secret(text + unseen, stretch.to - unseen))
        return false;
    *known = stretch;
    return true;
}

char *secret_quote(const char *text, const char *start, const char *end, CleanStretch *known)
{
    const char *from = context_start(text, start), *to = context_end(text, end);
    if (known && is_clean(text, (CleanStretch){(size_t)(from - text), (size_t)(to - text)}, known))
        return g_strndup(start, (gsize)(end - start));
    g_autofree char *copy = g_strndup(from, (gsize)(to - from));
    secret_hide(copy);
    return g_strndup(copy + (start - from), (gsize)(end - start));
}

const char *secret_redact(Arena *arena, const char *name, const char *value)
{
    if (secret_is_name(name, strlen(name)))
        return SECRET_PLACEHOLDER;
    g_autofree char *hidden = g_strdup(value);
    if (!secret_hide(hidden))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0, length; hidden[i]; i += length) {
        length = MAX(strspn(hidden + i, "*"), 1);
        if (memcmp(hidden + i, value + i, length) == 0)
            g_string_append_len(text, value + i, (gssize)length);
        else
            g_string_append(text, SECRET_PLACEHOLDER);
    }
    return arena_string(arena, text->str, text->len);
}
