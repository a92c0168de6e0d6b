// From SP09 on, files are read and written by the toolkit's adapters, which are Java programs.
#include "migrate/adapters.h"

typedef struct Successor {
    const char *old_type, *type, *prefix;
} Successor;

static const Successor successors[] = {
    {"dsv_in", "toolkit_file_csv_input", "csv"},
    {"dsv_out", "toolkit_file_csv_output", "csv"},
    {"xml_in", "toolkit_file_xmllist_input", "xmllist"},
    {"xml_out", "toolkit_file_xmllist_output", "xmllist"},
};

typedef enum Fate {
    FATE_KEPT,
    FATE_PREFIXED,
    FATE_PATTERN,
    FATE_NO_EFFECT, // serves only Studio's search for files
    FATE_LEFT_OUT,  // with a warning
} Fate;

typedef struct Heir {
    const char *old_name;
    Fate fate;
    const char *name;
} Heir;

static const Heir heirs[] = {
    {"dir", FATE_KEPT, "dir"},
    {"runtimeDir", FATE_KEPT, "dir"},
    {"file", FATE_KEPT, "file"},
    {"propertyset", FATE_KEPT, "propertyset"},
    {"removeAfterProcess", FATE_KEPT, "removeAfterProcess"},
    {"pollperiod", FATE_KEPT, "pollingPeriod"},
    {"delimiter", FATE_PREFIXED, "Delimiter"},
    {"hasHeader", FATE_PREFIXED, "HasHeader"},
    {"expectStreamNameOpcode", FATE_PREFIXED, "ExpectStreamNameOpcode"},
    {"prependStreamNameOpcode", FATE_PREFIXED, "PrependStreamNameOpcode"},
    {"dateFormat", FATE_PATTERN, "SecondDateFormat"},
    {"timestampFormat", FATE_PATTERN, "MsDateFormat"},
    {"timeFormat", FATE_PATTERN, "TimeFormat"},
    {"filePattern", FATE_NO_EFFECT},
    {"blockSize", FATE_LEFT_OUT},
    {"useEnvelopes", FATE_LEFT_OUT},
    {"outputBase", FATE_LEFT_OUT},
};

static const Heir *find_heir(const Name *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(heirs); i++)
        if (strcmp(heirs[i].old_name, name->text) == 0)
            return &heirs[i];
    return NULL;
}

// Null if SimpleDateFormat has nothing that does the same.
static const char *java_field(char conversion)
{
    static const char *const fields[128] = {
        ['Y'] = "yyyy",     ['y'] = "yy",         ['m'] = "MM",         ['d'] = "dd",       ['j'] = "DDD",
        ['H'] = "HH",       ['I'] = "hh",         ['M'] = "mm",         ['S'] = "ss",       ['p'] = "a",
        ['b'] = "MMM",      ['h'] = "MMM",        ['B'] = "MMMM",       ['a'] = "EEE",      ['A'] = "EEEE",
        ['z'] = "Z",        ['Z'] = "z",          ['F'] = "yyyy-MM-dd", ['T'] = "HH:mm:ss", ['R'] = "HH:mm",
        ['D'] = "MM/dd/yy", ['r'] = "hh:mm:ss a", ['%'] = "%",
    };
    return (unsigned char)conversion < G_N_ELEMENTS(fields) ? fields[(unsigned char)conversion] : NULL;
}

// Appends a strftime format as a SimpleDateFormat pattern. Returns the conversion that it fails at, or null.
static const char *append_java_pattern(GString *pattern, const char *format)
{
    bool is_quoted = false;
    for (const char *c = format; *c; c++) {
        // A doubled quote means the same inside quotes and out, so it leaves them as they are.
        if (*c != '\'' && is_quoted != g_ascii_isalpha(*c)) {
            g_string_append_c(pattern, '\'');
            is_quoted = !is_quoted;
        }
        if (*c != '%') {
            g_string_append_len(pattern, *c == '\'' ? "''" : c, *c == '\'' ? 2 : 1);
            continue;
        }
        const char *field = java_field(c[1]);
        // Two fields of one letter would read as a single, longer one.
        if (!field || (g_ascii_isalpha(*field) && pattern->len && pattern->str[pattern->len - 1] == *field))
            return c;
        g_string_append(pattern, field);
        c++;
    }
    g_string_append(pattern, is_quoted ? "'" : "");
    return NULL;
}

static Expr *java_pattern(const Draft *draft, const Property *property)
{
    const Pos pos = property->value->pos;
    g_autoptr(GString) pattern = g_string_new(NULL);
    const char *failure = append_java_pattern(pattern, property->value->literal.string);
    if (failure) {
        report(draft_context(draft, pos), DIAG_NOT_CONVERTIBLE, pos,
               "Java's date patterns have no '%%%.*s' here",
               failure[1] ? (int)(g_utf8_next_char(failure + 1) - failure - 1) : 0, failure + 1);
        return property->value;
    }
    // strftime has no fractions, so the old adapters put the milliseconds after the format.
    if (strcmp(property->name->text, "timestampFormat") == 0)
        g_string_append(pattern, ".SSS");
    return expr_string(draft->migration->arena, pos,
                       arena_string(draft->migration->arena, pattern->str, pattern->len));
}

static void report_loss(const Draft *draft, const Successor *successor, const Property *property, bool is_gap)
{
    report(draft_context(draft, property->pos), is_gap ? DIAG_NOT_CONVERTIBLE : DIAG_ADAPTER_DIFFERS,
           property->pos, "%s has no '%s', so it is left out", successor->type, property->name->text);
}

static void hand_down(const Draft *draft, const Successor *successor, Property property)
{
    Migration *migration = draft->migration;
    const Setting *setting = connector_setting(draft->connector, property.name->text);
    const Heir *heir = setting ? find_heir(property.name) : NULL;
    if (setting && (!heir || !heir->name)) {
        if (!setting_is_default(setting, property.value) && (!heir || heir->fate == FATE_LEFT_OUT))
            report_loss(draft, successor, &property, !heir);
        return;
    }
    if (heir && heir->fate == FATE_PATTERN)
        property.value = java_pattern(draft, &property);
    if (heir)
        property.name = name_of(
            migration->context,
            arena_concat(migration->arena, heir->fate == FATE_KEPT ? "" : successor->prefix, heir->name));
    ARRAY_PUSH(migration->arena, draft->adapter->properties, property);
}

// The toolkit's defaults are not the old ones, so those that the stream's columns need are spelled out.
static void spell_out_format(const Draft *draft, const char *name, TypeKind kind)
{
    const Adapter *connection = (const Adapter *)draft->adapter->base.origin;
    const Element *stream = name_map_get(&draft->migration->model->by_name, connection->target.name);
    if (!stream || !stream->schema)
        return;
    FOR_EACH (column, stream->schema->columns)
        if (column->type->kind == kind && !properties_find(&draft->adapter->properties, name))
            draft_add(draft, name, connector_setting(draft->connector, name)->fallback);
}

void use_toolkit(const Draft *draft)
{
    const Successor *successor = successors;
    while (!draft->connector || strcmp(successor->old_type, draft->connector->name) != 0)
        if (++successor == successors + G_N_ELEMENTS(successors))
            return;
    Adapter *adapter = draft->adapter;
    adapter->type.name = name_of(draft->migration->context, successor->type);
    spell_out_format(draft, "dateFormat", TYPE_DATE);
    spell_out_format(draft, "timestampFormat", TYPE_TIMESTAMP);
    const Properties old = adapter->properties;
    const bool has_runtime_dir = properties_find(&old, "runtimeDir") != NULL;
    adapter->properties = (Properties){0};
    FOR_EACH (property, old)
        if (!has_runtime_dir || strcmp(property->name->text, "dir") != 0)
            hand_down(draft, successor, *property);
    const Property *period = properties_find(&adapter->properties, "pollingPeriod");
    if (period && period->value->type->kind == TYPE_INTEGER && period->value->literal.integer > 0)
        draft_add(draft, "dynamicMode", "dynamicFile");
}
