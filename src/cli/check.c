#include "cli/cli.h"

#include "base/output.h"
#include "cli/parallel.h"
#include "cli/settings.h"
#include "cli/tally.h"
#include "cli/tree.h"

typedef struct Checked {
    char *path;
    bool is_named; // on the command line, and not just found in a folder
} Checked;

typedef struct Checking {
    const Invocation *invocation;
    GArray *files; // of Checked
    Tally tally;
} Checking;

static void add_folder(Checking *checking, const char *folder)
{
    Reporter *reporter = checking->invocation->reporter;
    g_auto(Tree) tree = tree_list(reporter, folder, project_extensions, NULL);
    tally_add_failures(&checking->tally, tree.unreadable);
    for (unsigned i = 0; i < tree.files->len; i++)
        g_array_append_vals(checking->files, &(Checked){.path = tree_path(&tree, i)}, 1);
    if (!tree.files->len && !tree.unreadable) {
        reporter_error(reporter, "no-models", folder, "there is no model or CCL in this folder, or below it");
        tally_add_failures(&checking->tally, 1);
    }
}

// Overrides mean nothing on their own, so they stand for their model.
static char *file_to_check(const char *path)
{
    if (!a2c_is_overrides_path(path))
        return g_strdup(path);
    return g_strdup_printf("%.*s.xml", (int)(strlen(path) - strlen(OVERRIDES_SUFFIX)), path);
}

static A2cResult *check_file(unsigned index, const void *data)
{
    const Checking *checking = data;
    const char *path = g_array_index(checking->files, Checked, index).path;
    return a2c_check(&(A2cInput){.path = path}, &settings_for(checking->invocation->settings, path)->options);
}

static bool report_checked(unsigned index, const A2cResult *result, void *data)
{
    Checking *checking = data;
    const Checked *file = &g_array_index(checking->files, Checked, index);
    return (file->is_named ? tally_count : tally_report)(&checking->tally, file->path, result);
}

static void clear_checked(void *file)
{
    g_free(((Checked *)file)->path);
}

static A2cStatus run_check(const Invocation *invocation)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(Checked));
    g_array_set_clear_func(files, clear_checked);
    Checking checking = {invocation, files, {.reporter = invocation->reporter, .noun = "file"}};
    const char *folder = NULL;
    for (char **path = invocation->operands; *path; path++) {
        if (is_folder(*path))
            add_folder(&checking, folder = *path);
        else
            g_array_append_vals(files, &(Checked){file_to_check(*path), true}, 1);
    }
    for (unsigned i = 0; i < files->len; i++)
        settings_for(invocation->settings, g_array_index(files, Checked, i).path);
    if (!settings_are_sound(invocation->settings, invocation->reporter))
        return A2C_FAILED;
    const Parallel work = {.count = files->len,
                           .jobs = invocation->jobs,
                           .shows_progress = shows_progress(invocation),
                           .activity = "Checking",
                           .produce = check_file,
                           .consume = report_checked,
                           .data = &checking};
    if (!parallel_run(&work))
        return A2C_FAILED;
    return folder ? tally_conclude(&checking.tally, "Checked", folder) : checking.tally.status;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE|DIR...",
    .summary = "Check CCL against ESP's rules, or a model and its conversion",
    .examples = "Examples:\n"
                "  aleri2ccl check project.ccl\n"
                "  aleri2ccl check models projects --format sarif > findings.sarif\n",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .option_sets = OPTIONS_CHECK | OPTIONS_MIGRATION | OPTIONS_FINDINGS | OPTIONS_FOLDERS | OPTIONS_REPORT,
    .run = run_check,
};
