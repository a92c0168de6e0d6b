#include "cli/settings.h"

#include "base/diagnostic.h"
#include "cli/settings_file.h"

typedef struct Input {
    const char *identity;
    Section *sections[2]; // for all inputs, and for this one; either may be null
    Invocation invocation;
} Input;

struct Settings {
    const Command *command;
    const Assignments *command_line;
    Arena arena;
    ARRAY(SettingsFile *) files;
    uint32_t judged_count; // of the files
    GHashTable *nearest;   // for each folder that was asked about, its SettingsFile or null
    GHashTable *real;      // for each folder as it was given, its real path
    GHashTable *inputs;    // by their paths as given
    GHashTable *examined;  // a set of identities
};

Settings *settings_new(const Command *command, const Assignments *command_line)
{
    const Settings settings = {command,
                               command_line,
                               .nearest = g_hash_table_new(g_str_hash, g_str_equal),
                               .real = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                               .inputs = g_hash_table_new(g_str_hash, g_str_equal),
                               .examined = g_hash_table_new(g_str_hash, g_str_equal)};
    return g_memdup2(&settings, sizeof settings);
}

void settings_free(Settings *settings)
{
    FOR_EACH (file, settings->files)
        settings_file_free(*file);
    g_hash_table_unref(settings->nearest);
    g_hash_table_unref(settings->real);
    g_hash_table_unref(settings->inputs);
    g_hash_table_unref(settings->examined);
    arena_finish(&settings->arena);
    g_free(settings);
}

// A broken link counts, so that it is reported.
static bool has_settings(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SETTINGS_NAME, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static SettingsFile *find_nearest(Settings *settings, const char *folder)
{
    void *file = NULL;
    if (g_hash_table_lookup_extended(settings->nearest, folder, NULL, &file))
        return file;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (has_settings(folder))
        ARRAY_PUSH(&settings->arena, settings->files, file = settings_file_read(folder));
    else if (strcmp(parent, folder) != 0)
        file = find_nearest(settings, parent);
    g_hash_table_insert(settings->nearest, arena_format(&settings->arena, "%s", folder), file);
    return file;
}

static void gather_options(Settings *settings, Input *input)
{
    ARRAY(A2cAllowance) allowances = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(input->sections); i++) {
        if (!input->sections[i])
            continue;
        FOR_EACH (setting, input->sections[i]->settings) {
            if (!setting->option) {
                ARRAY_PUSH(&settings->arena, allowances, (A2cAllowance){setting->key, setting->value});
            } else if (setting->option->set & settings->command->option_sets) {
                option_assign(&settings->arena, setting->option, setting->value, &input->invocation);
            }
        }
    }
    FOR_EACH (assignment, *settings->command_line)
        option_assign(&settings->arena, assignment->option, assignment->value, &input->invocation);
    input->invocation.options.allowances = allowances.items;
    input->invocation.options.allowance_count = allowances.count;
}

// Remembered, since it takes a system call for each part of the path.
static const char *real_folder(Settings *settings, const char *given)
{
    char *real = g_hash_table_lookup(settings->real, given);
    if (!real)
        g_hash_table_insert(settings->real, g_strdup(given), real = folder_identity(given));
    return real;
}

static Input *input_for(Settings *settings, const char *path)
{
    Input *input = g_hash_table_lookup(settings->inputs, path);
    if (input)
        return input;
    g_autofree char *inside = is_folder(path) ? g_build_filename(path, "-", NULL) : NULL;
    g_autofree char *given = g_path_get_dirname(inside ? inside : path),
                    *name = g_path_get_basename(inside ? inside : path);
    g_autofree char *identity = g_canonicalize_filename(name, real_folder(settings, given)),
                    *folder = g_path_get_dirname(identity);
    const SettingsFile *file = find_nearest(settings, folder);
    input = NEW(&settings->arena, Input);
    *input = (Input){.identity = arena_format(&settings->arena, "%s", identity)};
    if (file) {
        input->sections[0] = g_hash_table_lookup(file->by_input, "");
        input->sections[1] = g_hash_table_lookup(file->by_input, identity);
    }
    gather_options(settings, input);
    g_hash_table_insert(settings->inputs, arena_format(&settings->arena, "%s", path), input);
    return input;
}

const Invocation *settings_for(Settings *settings, const char *path)
{
    return &input_for(settings, path)->invocation;
}

const char *settings_path_at(const Settings *settings, unsigned index)
{
    return index < settings->files.count ? settings->files.items[index]->path : NULL;
}

bool settings_are_sound(Settings *settings, Reporter *reporter)
{
    bool is_sound = true;
    while (settings->judged_count < settings->files.count) {
        const SettingsFile *file = settings->files.items[settings->judged_count++];
        if (a2c_result_status(file->result) != A2C_OK) {
            reporter_add(reporter, file->path, file->result);
            is_sound = false;
        }
    }
    return is_sound;
}

bool settings_read_tree(const Invocation *invocation, const Tree *tree)
{
    for (unsigned i = 0; i < tree->files->len; i++) {
        g_autofree char *path = tree_path(tree, i);
        settings_for(invocation->settings, path);
    }
    return settings_are_sound(invocation->settings, invocation->reporter);
}

static void note_matches(Section *section, const A2cDiagnostic *finding)
{
    FOR_EACH (setting, section->settings)
        setting->is_matched |= !setting->option && a2c_allows(setting->key, finding->code, finding->element);
}

void settings_note(Settings *settings, const Outcome *outcome)
{
    const Input *input = outcome->path ? g_hash_table_lookup(settings->inputs, outcome->path) : NULL;
    if (!input || input->invocation.options.syntax_only || input->invocation.options.update)
        return;
    g_hash_table_add(settings->examined, (char *)input->identity);
    for (size_t i = 0; i < G_N_ELEMENTS(input->sections); i++)
        for (size_t j = 0; input->sections[i] && j < outcome->allowed_count; j++)
            note_matches(input->sections[i], &outcome->allowed[j]);
}

void settings_note_examined(Settings *settings, const char *path)
{
    g_autofree char *identity = path_identity(path);
    g_hash_table_add(settings->examined, arena_format(&settings->arena, "%s", identity));
}

// Stops at the first file that was left out, so that a run on one model does not walk a whole estate. What
// lies behind a link to a folder has the settings of its real place.
static bool was_all_examined(const Settings *settings, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (is_listed(name, project_extensions) && !g_hash_table_contains(settings->examined, path))
                return false;
        } else if (*name != '.' && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !has_settings(path) &&
                   !was_all_examined(settings, path)) {
            return false;
        }
    }
    return entries;
}

// Why a setting has no effect, or null if it has one or this run can't tell. The caller frees it.
static char *why_unused(const Settings *settings, const SettingsFile *file, const Section *section,
                        const Setting *setting)
{
    if (section->written) {
        if (!g_file_test(section->input, G_FILE_TEST_EXISTS))
            return g_strdup_printf("'%s' is for '%s', and there is no such file", setting->key,
                                   section->written);
        g_autofree char *folder = g_path_get_dirname(section->input);
        void *nearest;
        if (g_hash_table_lookup_extended(settings->nearest, folder, NULL, &nearest) && nearest != file)
            return g_strdup_printf("'%s' is for '%s', which does not take its settings from this file",
                                   setting->key, section->written);
    }
    g_autofree char *code = g_strndup(setting->key, strcspn(setting->key, ":"));
    if (setting->option || setting->is_matched || !command_can_give(settings->command, code))
        return NULL;
    const bool is_known =
        section->written ? g_hash_table_contains(settings->examined, section->input) : file->is_all_examined;
    return is_known ? g_strdup_printf("the allowance '%s' matches no finding", setting->key) : NULL;
}

static void report_unused_in(const Settings *settings, const SettingsFile *file, Reporter *reporter,
                             bool is_strict)
{
    const DiagnosticInfo *info = diagnostic_info(DIAG_UNUSED_SETTING);
    FOR_EACH (section, file->sections) {
        FOR_EACH (setting, (*section)->settings) {
            g_autofree char *message = why_unused(settings, file, *section, setting);
            const A2cDiagnostic finding = {.severity = A2C_WARNING,
                                           .code = info->code,
                                           .message = message,
                                           .help = info->help,
                                           .path = file->path,
                                           .line = setting->line,
                                           .column = 1};
            if (message)
                reporter_add_finding(reporter, &finding, is_strict ? A2C_FINDINGS : A2C_OK);
        }
    }
}

void settings_report_unused(const Settings *settings, Reporter *reporter, bool is_strict)
{
    FOR_EACH (file, settings->files) {
        (*file)->is_all_examined =
            g_hash_table_size(settings->examined) && was_all_examined(settings, (*file)->folder);
        report_unused_in(settings, *file, reporter, is_strict);
    }
}
