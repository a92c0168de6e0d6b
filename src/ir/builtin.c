#include "ir/builtin.h"

#include <glib.h>
#include <string.h>

static const Builtin builtins[] = {
#define BUILTIN(id, name, hana_name, aliases, role, nulls, signature)                                        \
    [FN_##id] = {FN_##id, BUILTIN_##role, NULLS_##nulls, name, hana_name, aliases, signature},
#include "ir/builtins.def"
#undef BUILTIN
};

const Builtin *builtin_get(BuiltinId id)
{
    return &builtins[id];
}

// Most words differ in their first letter, and each function of a model is compared with all of them.
static bool is_word(const char *word, const char *name)
{
    return (*word | 0x20) == (*name | 0x20) && *word && g_ascii_strcasecmp(word, name) == 0;
}

static bool is_among(const char *words, const char *name)
{
    while (*words) {
        const size_t length = strcspn(words, " ");
        if (g_ascii_strncasecmp(words, name, length) == 0 && !name[length])
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool builtin_is_named(const Builtin *builtin, const char *name)
{
    return is_word(builtin->name, name) || is_word(builtin->hana_name, name) ||
           is_among(builtin->aliases, name);
}

bool builtin_is_extension(const Builtin *builtin)
{
    return builtin->id == FN_COMBINE_BY_KEY || builtin->id == FN_SUM_MAP;
}
