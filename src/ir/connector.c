#include "ir/connector.h"

static const Connector connectors[] = {
#define INPUT(name, ...) {#name, false, (const Setting[]){__VA_ARGS__, MAY(propertyset, STRING, ""), {0}}},
#define OUTPUT(name, ...) {#name, true, (const Setting[]){__VA_ARGS__, MAY(propertyset, STRING, ""), {0}}},
#define MUST(name, kind, fallback)                                                                           \
    {                                                                                                        \
#name, SETTING_##kind, true, fallback                                                                \
    }
#define MAY(name, kind, fallback)                                                                            \
    {                                                                                                        \
#name, SETTING_##kind, false, fallback                                                               \
    }
#include "ir/connectors.def"
};

const Connector *connector_at(size_t index)
{
    return index < G_N_ELEMENTS(connectors) ? &connectors[index] : NULL;
}

const Connector *connector_of_store(bool is_log)
{
    static const Setting memory[] = {MAY(INDEXTYPE, STRING, "tree"), MAY(INDEXSIZEHINT, COUNT, "8"), {0}};
    static const Setting log[] = {MAY(filename, PATH, ""),
                                  MAY(maxfilesize, COUNT, "8"),
                                  MAY(sync, BOOLEAN, "false"),
                                  MAY(reservepct, COUNT, "20"),
                                  MAY(sweepamount, COUNT, ""),
                                  MAY(ckcount, COUNT, "10000"),
                                  {0}};
    static const Connector stores[] = {{"a memory store", .settings = memory},
                                       {"a log store", .settings = log}};
    return &stores[is_log];
}

const Connector *connector_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(connectors); i++)
        if (g_ascii_strcasecmp(connectors[i].name, name) == 0)
            return &connectors[i];
    return NULL;
}

const Setting *connector_setting(const Connector *connector, const char *name)
{
    FOR_SETTINGS (setting, connector)
        if (g_ascii_strcasecmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

TypeKind setting_type(SettingKind kind)
{
    return kind < SETTING_BOOLEAN ? TYPE_STRING : kind == SETTING_BOOLEAN ? TYPE_BOOLEAN : TYPE_INTEGER;
}

static bool parse_whole(SettingKind kind, const char *text, gint64 *value)
{
    static const char *const truths[] = {"false", "true", "0", "1", "no", "yes"};
    g_autofree char *word = g_strstrip(g_strdup(text));
    if (kind != SETTING_BOOLEAN)
        return g_ascii_string_to_signed(word, 10, kind == SETTING_COUNT ? 0 : INT32_MIN, INT32_MAX, value,
                                        NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++) {
        if (g_ascii_strcasecmp(word, truths[i]) == 0) {
            *value = (gint64)(i % 2);
            return true;
        }
    }
    return false;
}

Expr *setting_parse(Arena *arena, SettingKind kind, const char *text, Pos pos)
{
    const TypeKind type = setting_type(kind);
    if (type == TYPE_STRING)
        return expr_string(arena, pos, text);
    gint64 value;
    return parse_whole(kind, text, &value) ? expr_integer(arena, pos, type_basic(type), value) : NULL;
}

bool setting_is_default(const Setting *setting, const Expr *value)
{
    if (value->kind != EXPR_LITERAL || value->type->kind != setting_type(setting->kind))
        return false;
    if (value->type->kind == TYPE_STRING)
        return strcmp(value->literal.string, setting->fallback) == 0;
    gint64 fallback;
    return parse_whole(setting->kind, setting->fallback, &fallback) && fallback == value->literal.integer;
}
