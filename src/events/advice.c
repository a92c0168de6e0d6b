#include "events/advice.h"

typedef struct Advice {
    const char *pattern, *text;
} Advice;

#define NO_VALUE                                                                                             \
    {                                                                                                        \
        "^(null|none|nil|n/?a|nat|\\\\N|-+|#.+)$", "Leave the field empty where there is no value."          \
    }

static const char digits[] = "0123456789";

static const Advice for_instants[] = {
    NO_VALUE,
    {"^\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d",
     "Say which part is the day with --date-format, such as '%d/%m/%Y' or '%m/%d/%Y %H:%M:%S'. "
     "A year of two digits is %y."},
    {"^\\d{5}([.,]\\d+)?$",
     "This may be a spreadsheet's count of days. Give the column a date format there, and export it again."},
    {"", "Give the form of the file's instants with --date-format."},
    {0},
};

static const Advice for_numbers[] = {
    NO_VALUE,
    {"^[-+]?[\\d.,]+e\\+\\d+$", "A spreadsheet may have rounded this. Take the value from its source, and "
                                "write out every digit."},
    {"^[-+]?\\d*(,|\\.\\d+[.,]|['\\h]\\d)",
     "Write a point for decimals and nothing between thousands, as in 1234.5."},
    {"^\\(.*\\)$|\\d-$|^\\x{2212}", "Write a negative number with a plain '-' before it."},
    {0},
};

const char *advice_on_value(const char *text, const Type *type)
{
    const Advice *advice = type_is_instant(type) ? for_instants : type_is_number(type) ? for_numbers : NULL;
    g_autofree char *bare = g_strstrip(g_strdup(text));
    for (; advice && advice->pattern; advice++)
        if (g_regex_match_simple(advice->pattern, bare, G_REGEX_CASELESS, 0))
            return advice->text;
    return NULL;
}

// The end of the one to three digits that a number with separators starts with, or null.
static const char *skip_first_group(const char *text)
{
    text += *text == '-' || *text == '+';
    const size_t count = strspn(text, digits);
    return count >= 1 && count <= 3 ? text + count : NULL;
}

bool looks_like_thousands(const char *text)
{
    const char *point = strchr(text, '.');
    return point && strcmp(point, ".000") == 0 && skip_first_group(text) == point &&
           text[strspn(text, "+-")] != '0';
}

bool looks_like_split_number(const char *left, const char *right)
{
    const char *end = skip_first_group(left);
    return end && !*end && g_ascii_isdigit(*right) && !right[strspn(right, "0123456789.")];
}
