#include "base/secret.h"

#include <glib.h>
#include <string.h>

// The length of the telling word at `text`, or 0.
static size_t secret_word_at(const char *text)
{
    static const char *const words[] = {"passw", "passphrase", "pwd", "secret", "credential"};
    const char first = (char)(*text | 0x20);
    if (first != 'p' && first != 's' && first != 'c')
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (first == words[i][0] && g_ascii_strncasecmp(text, words[i], strlen(words[i])) == 0)
            return strlen(words[i]);
    return 0;
}

bool secret_is_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (secret_word_at(name + i))
            return true;
    return length == 4 && g_ascii_strncasecmp(name, "pass", 4) == 0;
}

static bool overwrite(char *from, const char *to)
{
    for (char *c = from; c < to; c++)
        if (*c != '\n' && *c != '\r')
            *c = '*';
    return from < to;
}

static char *skip_blanks(char *text)
{
    return text + strspn(text, " \t\r\n");
}

// Hides a value, quoted or bare. A value whose closing quote is missing runs to the end of the text.
static bool hide_value(char *value)
{
    if (*value != '"' && *value != '\'')
        return overwrite(value, value + strcspn(value, ";\"'<> \t\r\n"));
    char *end = value + 1;
    while (*end && *end != *value)
        end += *value == '\'' && end[0] == '\\' && end[1] ? 2 : 1;
    return overwrite(value + 1, end);
}

// <ConnectionParam name="password" value="..."/>, with the attributes in either order or the value as text.
static bool hide_parameter(const char *text, char *name)
{
    char *c = name;
    while (c > text && !(c[0] == '<' && g_ascii_isalpha(c[1])))
        c--;
    bool found = false;
    while (*c && *c != '>') {
        if (g_ascii_strncasecmp(c, "value", 5) == 0 && *skip_blanks(c + 5) == '=')
            found |= hide_value(skip_blanks(skip_blanks(c + 5) + 1));
        char *closing = *c == '"' || *c == '\'' ? strchr(c + 1, *c) : NULL;
        c = (closing ? closing : c) + 1;
    }
    if (*c == '>' && c > text && c[-1] != '/')
        found |= overwrite(skip_blanks(c + 1), c + strcspn(c, "<"));
    return found;
}

// scheme://user:password@host
static bool hide_in_address(char *authority)
{
    const size_t length = strcspn(authority, "/\"'<> \t\r\n");
    const char *at = memrchr(authority, '@', length);
    char *colon = memchr(authority, ':', length);
    return at && colon && overwrite(colon + 1, at);
}

static bool is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
}

bool secret_hide(char *text)
{
    bool found = false;
    for (char *c = text; *c;) {
        if (!is_word_byte(*c)) {
            found |= *c == ':' && strncmp(c, "://", 3) == 0 && hide_in_address(c + 3);
            c++;
            continue;
        }
        char *word = c;
        while (is_word_byte(*c))
            c++;
        if (!secret_is_name(word, (size_t)(c - word)))
            continue;
        char *next = skip_blanks(c);
        next += next[0] == ':' && next[1] == '=';
        if (*next == '=' || *next == ':')
            found |= hide_value(skip_blanks(next + 1));
        else if (*next == '"' || *next == '\'')
            found |= hide_parameter(text, word);
    }
    return found;
}
