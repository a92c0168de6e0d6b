// Aleri's parameters are all text. ESP's properties have types, and must be those of the adapter's type.
#include "migrate/adapters.h"

#include "rules/rules.h"

// The connection's parameters override the location's. Studio writes those that are not set as empty.
static Properties merge(const Draft *draft)
{
    Migration *migration = draft->migration;
    const Properties *own = &draft->adapter->properties;
    NameMap overridden = {0};
    Properties merged = {0};
    FOR_EACH (property, *own)
        name_map_set(migration->arena, &overridden, property_key(migration->context, property->name),
                     property);
    FOR_EACH (property, draft->location->properties)
        if (*property->value->literal.string &&
            !name_map_get(&overridden, property_key(migration->context, property->name)))
            ARRAY_PUSH(migration->arena, merged, *property);
    FOR_EACH (property, *own)
        if (*property->value->literal.string)
            ARRAY_PUSH(migration->arena, merged, *property);
    return merged;
}

static const char *column_spelling(const Draft *draft, const char *column)
{
    const Migration *migration = draft->migration;
    const Name *name = name_table_find(&migration->context->names, column);
    const Name *spelling = name ? name_map_get(&migration->project->spellings, name) : NULL;
    return spelling ? spelling->text : column;
}

static const char *respell_permutation(const Draft *draft, const char *permutation)
{
    g_auto(GStrv) pairs = g_strsplit(permutation, ":", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **pair = pairs; *pair; pair++) {
        const size_t length = strcspn(*pair, "=");
        g_autofree char *column = g_strstrip(g_strndup(*pair, length));
        g_string_append_printf(text, "%s%s%s", pair > pairs ? ":" : "", column_spelling(draft, column),
                               *pair + length);
    }
    return arena_string(draft->migration->arena, text->str, text->len);
}

static const char *respell(const Draft *draft, SettingKind kind, const char *text)
{
    return kind == SETTING_PATH          ? path_with_slashes(draft->migration, text)
           : kind == SETTING_COLUMN      ? column_spelling(draft, text)
           : kind == SETTING_PERMUTATION ? respell_permutation(draft, text)
                                         : text;
}

static SettingKind kind_by_look(const char *text)
{
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return SETTING_BOOLEAN;
    const bool has_leading_zero = text[0] == '0' && text[1];
    if (!has_leading_zero && g_ascii_string_to_signed(text, 10, 0, INT32_MAX, NULL, NULL))
        return SETTING_INTEGER;
    return g_regex_match_simple("^([A-Za-z]:|\\\\)\\\\", text, 0, 0) ? SETTING_PATH : SETTING_STRING;
}

static void convert_property(const Draft *draft, Property *property)
{
    const Pos pos = property->value->pos;
    const Setting *setting =
        draft->connector ? connector_setting(draft->connector, property->name->text) : NULL;
    if (setting)
        property->name = name_of(draft->migration->context, setting->name);
    if (property->is_secret)
        return;
    const SettingKind kind = setting ? setting->kind : kind_by_look(property->value->literal.string);
    const char *text = respell(draft, kind, property->value->literal.string);
    Expr *value = setting_parse(draft->migration->arena, kind, text, pos);
    if (!value) {
        report(draft_context(draft, pos), DIAG_BAD_VALUE, pos, "'%s' must be %s, not '%s'",
               property->name->text,
               kind == SETTING_BOOLEAN ? "true or false"
               : kind == SETTING_COUNT ? "a whole number that is not negative"
                                       : "a whole number",
               text);
        return;
    }
    property->value = value;
    if (strchr(text, '\\'))
        report(draft_context(draft, pos), DIAG_ADAPTER_DIFFERS, pos,
               "'%s' holds a backslash, which is written doubled, and which ESP may read otherwise",
               property->name->text);
}

static void add_required(const Draft *draft, const Setting *setting)
{
    Adapter *adapter = draft->adapter;
    const Pos pos = adapter->base.pos;
    report(draft_context(draft, pos), DIAG_ADAPTER_DIFFERS, pos,
           "%s needs '%s', so it gets ESP's default, '%s'", draft->connector->name, setting->name,
           setting->fallback);
    draft_add(draft, setting->name, setting->fallback);
    ARRAY_LAST(adapter->properties).value =
        setting_parse(draft->migration->arena, setting->kind, setting->fallback, pos);
}

static void complete_and_check(const Draft *draft)
{
    const Adapter *adapter = draft->adapter;
    FOR_SETTINGS (setting, draft->connector)
        if (draft->connector->is_output == adapter->is_output && setting->is_required && *setting->fallback &&
            !properties_find(&adapter->properties, setting->name))
            add_required(draft, setting);
    // Aleri's parameters are those of ESP 5.1, whatever the target.
    Context *context = draft->migration->context;
    const uint32_t first = context->diagnostics.count;
    rules_check_adapter_type(context, adapter, draft->connector, TARGET_ESP51);
    for (uint32_t i = first; i < context->diagnostics.count; i++)
        context->diagnostics.items[i]->subject =
            draft_context(draft, context->diagnostics.items[i]->pos)->subject;
}

void convert_properties(const Draft *draft)
{
    draft->adapter->properties = merge(draft);
    if (draft->connector && connector_setting(draft->connector, "service"))
        extract_service(draft);
    FOR_EACH (property, draft->adapter->properties)
        convert_property(draft, property);
    if (draft->connector)
        complete_and_check(draft);
}
