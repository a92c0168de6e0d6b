// GKeyFile knows no line numbers, and lets a repeated key win in silence, so it gets one line at a time.
#include "cli/settings_file.h"

#include "api/job.h"
#include "base/suggest.h"

#include <stdlib.h>

typedef enum Heading { HEADING_NONE, HEADING_FAULTY, HEADING_OPTIONS, HEADING_ALLOW } Heading;

typedef struct SettingsReader {
    SettingsFile *file;
    Context *context;
    Pos pos; // of the line
    Heading heading;
    Section *section;
    NameMap keys; // with their sections' inputs
} SettingsReader;

char *folder_identity(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    return g_canonicalize_filename(real ? real : folder, NULL);
}

char *path_identity(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = folder_identity(folder);
    return g_canonicalize_filename(name, real);
}

static Section *section_for(SettingsReader *reader, const char *written)
{
    Arena *arena = &reader->context->arena;
    g_autofree char *path = *written ? g_canonicalize_filename(written, reader->file->folder) : NULL;
    g_autofree char *input = path ? path_identity(path) : g_strdup("");
    Section *section = g_hash_table_lookup(reader->file->by_input, input);
    if (section)
        return section;
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        report(reader->context, DIAG_SETTINGS, reader->pos,
               "'%s' is a folder: name a file, or give the folder an " SETTINGS_NAME " of its own", written);
    section = NEW(arena, Section);
    *section = (Section){path ? arena_format(arena, "%s", written) : NULL, arena_format(arena, "%s", input)};
    g_hash_table_insert(reader->file->by_input, (char *)section->input, section);
    ARRAY_PUSH(arena, reader->file->sections, section);
    return section;
}

static void read_heading(SettingsReader *reader, const char *group)
{
    g_autofree char *text = g_strstrip(g_strdup(group));
    g_autofree char *word = g_strndup(text, strcspn(text, " \t"));
    reader->heading = g_ascii_strcasecmp(word, "options") == 0 ? HEADING_OPTIONS
                      : g_ascii_strcasecmp(word, "allow") == 0 ? HEADING_ALLOW
                                                               : HEADING_FAULTY;
    if (reader->heading == HEADING_FAULTY)
        report(reader->context, DIAG_SETTINGS, reader->pos,
               "expected [options], [options FILE], [allow] or [allow FILE], found [%s]", group);
    else
        reader->section = section_for(reader, g_strchug(text + strlen(word)));
}

// The library is the judge of codes, renamings and encodings: it gets them with an empty project.
static void try_options(SettingsReader *reader, const A2cOptions *options)
{
    A2cResult *trial = a2c_check(&(A2cInput){.bytes = "  \n\n", .length = 4}, options);
    size_t count;
    const A2cDiagnostic *fault = a2c_result_diagnostics(trial, &count);
    if (a2c_result_status(trial) == A2C_FAILED) {
        Diagnostic *diagnostic = report(reader->context, DIAG_SETTINGS, reader->pos, "%s", fault->message);
        if (strcmp(fault->help, diagnostic_info(diagnostic_find(fault->code))->help) != 0)
            diagnostic_advise(reader->context, diagnostic, "%s", fault->help);
    }
    a2c_result_free(trial);
}

static void report_unknown_option(SettingsReader *reader, const char *key)
{
    Suggestion suggestion = suggestion_for(reader->context, key);
    for (size_t i = 0; option_at(i); i++)
        suggestion_consider(&suggestion, option_at(i)->name);
    suggestion_give(&suggestion,
                    report(reader->context, DIAG_SETTINGS, reader->pos, "there is no option '%s'", key));
}

static void read_option(SettingsReader *reader, Setting *setting)
{
    Context *context = reader->context;
    const Option *option = setting->option = option_find(setting->key, G_MAXUINT);
    if (!option) {
        report_unknown_option(reader, setting->key);
        return;
    }
    Invocation trial = {0};
    const char *fault =
        *setting->value ? option_assign(&context->arena, option, setting->value, &trial) : "needs a value";
    if (trial.options.allow)
        fault = "needs a reason: write 'CODE:ELEMENT = REASON' under [allow]";
    if (fault)
        report(context, DIAG_SETTINGS, reader->pos, "'%s' %s", setting->key, fault);
    else
        try_options(reader, &trial.options);
    if ((option->kind == OPTION_PATH || option->kind == OPTION_PATHS) &&
        !g_path_is_absolute(setting->value) && strcmp(setting->value, "-") != 0)
        setting->value = arena_format(&context->arena, "%s/%s", reader->file->folder, setting->value);
}

static void read_allowance(SettingsReader *reader, const Setting *setting)
{
    if (!*setting->value)
        report(reader->context, DIAG_SETTINGS, reader->pos, "'%s' needs a reason after the '='",
               setting->key);
    try_options(reader, &(A2cOptions){.allow = (const char *const[]){setting->key, NULL}});
}

static void read_setting(SettingsReader *reader, const char *key, const char *value)
{
    Context *context = reader->context;
    if (reader->heading == HEADING_NONE)
        report(context, DIAG_SETTINGS, reader->pos, "'%s' must stand under [options] or [allow]", key);
    if (reader->heading < HEADING_OPTIONS)
        return;
    Setting setting = {.line = source_locate(context, reader->pos).line,
                       .key = arena_format(&context->arena, "%s", key),
                       .value = arena_format(&context->arena, "%s", value)};
    if (reader->heading == HEADING_OPTIONS)
        read_option(reader, &setting);
    else
        read_allowance(reader, &setting);
    g_autofree char *place = g_strdup_printf("%u %s\n%s", reader->heading, key, reader->section->input);
    if (name_map_get(&reader->keys, name_of(context, place)) &&
        !(setting.option && (setting.option->kind == OPTION_LIST || setting.option->kind == OPTION_PATHS)))
        report(context, DIAG_SETTINGS, reader->pos, "'%s' is given twice", key);
    name_map_set(&context->arena, &reader->keys, name_of(context, place), setting.key);
    ARRAY_PUSH(&context->arena, reader->section->settings, setting);
}

static void read_line(SettingsReader *reader, const char *line)
{
    if (!*line || *line == '#' || *line == ';')
        return;
    g_autofree char *text = g_strconcat(*line == '[' ? "" : "[line]\n", line, NULL);
    g_autoptr(GKeyFile) parsed = g_key_file_new();
    if (!g_key_file_load_from_data(parsed, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, NULL)) {
        report(reader->context, DIAG_SETTINGS, reader->pos, "expected [SECTION], KEY = VALUE or a # comment");
        reader->heading = *line == '[' ? HEADING_FAULTY : reader->heading;
        return;
    }
    g_autofree char *group = g_key_file_get_start_group(parsed);
    g_auto(GStrv) keys = g_key_file_get_keys(parsed, group, NULL, NULL);
    g_autofree char *value = keys[0] ? g_key_file_get_value(parsed, group, keys[0], NULL) : NULL;
    if (value)
        read_setting(reader, keys[0], value);
    else
        read_heading(reader, group);
}

static void read_lines(SettingsReader *reader, const SourceFile *source)
{
    for (const char *start = source->text; *start; start += strspn(start, "\r\n")) {
        const size_t length = strcspn(start, "\r\n");
        g_autofree char *line = g_strstrip(g_strndup(start, length));
        reader->pos = source->start + (Pos)(start - source->text) + (Pos)strspn(start, " \t");
        read_line(reader, line);
        start += length;
    }
}

// Relative where it can be, which is how a code host knows a file.
static const char *shown_path(Arena *arena, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SETTINGS_NAME, NULL), *here = realpath(".", NULL);
    const bool is_below = here && g_str_has_prefix(path, here) && path[strlen(here)] == '/';
    return arena_format(arena, "%s", is_below ? path + strlen(here) + 1 : path);
}

SettingsFile *settings_file_read(const char *folder)
{
    Job *job = job_start(NULL);
    Context *context = &job->context;
    SettingsFile *file = NEW(&context->arena, SettingsFile);
    *file = (SettingsFile){.folder = arena_format(&context->arena, "%s", folder),
                           .path = shown_path(&context->arena, folder),
                           .by_input = g_hash_table_new(g_str_hash, g_str_equal)};
    Bytes bytes;
    const SourceFile *source = source_read_bytes(context, file->path, &bytes)
                                   ? source_decode(context, file->path, bytes, NULL)
                                   : NULL;
    if (source)
        read_lines(&(SettingsReader){file, context}, source);
    else if (ARRAY_LAST(context->diagnostics)->code == DIAG_ENCODING)
        diagnostic_advise(context, ARRAY_LAST(context->diagnostics), "Save the file as UTF-8.");
    file->result = job_finish(job);
    return file;
}

void settings_file_free(SettingsFile *file)
{
    g_hash_table_unref(file->by_input);
    a2c_result_free(file->result);
}
