#include "cli/cli.h"

#include "cli/parallel.h"
#include "cli/settings.h"
#include "cli/tally.h"
#include "cli/tree.h"

// The files of one folder that have the same name but for its extension. Either may be null.
typedef struct Namesakes {
    char *model, *ccl;
} Namesakes;

typedef struct Pair {
    char *stem; // the name within its folder, without an extension
    Namesakes ours, golden;
} Pair;

typedef struct Folders {
    const Invocation *invocation;
    GPtrArray *pairs;
    GHashTable *by_stem;
    Tally tally;
} Folders;

static void free_pair(void *data)
{
    Pair *pair = data;
    char *texts[] = {pair->stem, pair->ours.model, pair->ours.ccl, pair->golden.model, pair->golden.ccl};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(pair);
}

static Pair *pair_for(Folders *folders, const char *stem)
{
    Pair *pair = g_hash_table_lookup(folders->by_stem, stem);
    if (!pair) {
        pair = g_new0(Pair, 1);
        pair->stem = g_strdup(stem);
        g_ptr_array_add(folders->pairs, pair);
        g_hash_table_insert(folders->by_stem, pair->stem, pair);
    }
    return pair;
}

static void note_golden(const Invocation *invocation, const char *path)
{
    if (!invocation->options.update)
        settings_note_examined(invocation->settings, path);
}

// The path is that of a new side. Only the run as a whole decides whether goldens are written.
static A2cOptions options_for(const Folders *folders, const char *path)
{
    A2cOptions options = settings_for(folders->invocation->settings, path)->options;
    options.update = folders->invocation->options.update;
    return options;
}

static void add_folder(Folders *folders, const char *root, const char *excluded, bool is_golden)
{
    Reporter *reporter = folders->invocation->reporter;
    g_auto(Tree) tree = tree_list(reporter, root, project_extensions, excluded);
    tally_add_failures(&folders->tally, tree.unreadable);
    for (unsigned i = 0; i < tree.files->len; i++) {
        const char *file = tree.files->pdata[i], *extension = strrchr(file, '.');
        const bool is_model = g_ascii_strcasecmp(extension, ".xml") == 0;
        g_autofree char *stem = g_strndup(file, (size_t)(extension - file)), *path = tree_path(&tree, i);
        if (is_golden)
            note_golden(folders->invocation, path);
        else
            settings_for(folders->invocation->settings, path);
        Pair *pair = pair_for(folders, stem);
        Namesakes *side = is_golden ? &pair->golden : &pair->ours;
        char **place = is_model ? &side->model : &side->ccl;
        if (*place) {
            reporter_error(reporter, "output-clash", path, "not compared, as '%s' has the same name", *place);
            tally_add_failures(&folders->tally, 1);
        } else {
            *place = g_steal_pointer(&path);
        }
    }
}

// Whether it says that the input is XML of some other kind.
static bool is_foreign(const A2cResult *result, const char *path)
{
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    return count == 1 && strcmp(findings->code, "not-aleriml") == 0 && g_strcmp0(findings->path, path) == 0;
}

static bool is_model(const Folders *folders, const char *path)
{
    if (!path)
        return false;
    const A2cOptions options = {.syntax_only = true, .encoding = folders->invocation->options.encoding};
    A2cResult *result = a2c_check(&(A2cInput){.path = path}, &options);
    const bool is_other = is_foreign(result, path);
    a2c_result_free(result);
    return !is_other;
}

static char *expected_golden(const Folders *folders, const Pair *pair)
{
    g_autofree char *name = g_strconcat(pair->stem, ".ccl", NULL);
    return g_build_filename(folders->invocation->operands[1], name, NULL);
}

// On the new side a model goes before CCL, and among the goldens after it. Null where a side is missing.
static A2cResult *diff_pair(unsigned index, const void *data)
{
    const Folders *folders = data;
    const Pair *pair = folders->pairs->pdata[index];
    if (!pair->ours.model && !pair->ours.ccl)
        return NULL;
    A2cOptions options = options_for(folders, pair->ours.model ? pair->ours.model : pair->ours.ccl);
    g_autofree char *expected = expected_golden(folders, pair);
    const char *golden = pair->golden.ccl                        ? pair->golden.ccl
                         : options.update && pair->ours.model    ? expected
                         : is_model(folders, pair->golden.model) ? pair->golden.model
                                                                 : NULL;
    if (golden && pair->ours.model) {
        A2cResult *result =
            a2c_diff(&(A2cInput){.path = pair->ours.model}, &(A2cInput){.path = golden}, &options);
        if (!is_foreign(result, pair->ours.model))
            return result;
        a2c_result_free(result);
    }
    options.update = false;
    return golden && pair->ours.ccl
               ? a2c_diff(&(A2cInput){.path = pair->ours.ccl}, &(A2cInput){.path = golden}, &options)
               : NULL;
}

static void report_unpaired(Folders *folders, const Pair *pair)
{
    const char *ours = is_model(folders, pair->ours.model) ? pair->ours.model : pair->ours.ccl;
    const char *golden =
        pair->golden.ccl || !is_model(folders, pair->golden.model) ? pair->golden.ccl : pair->golden.model;
    Tally *tally = &folders->tally;
    g_autofree char *expected = expected_golden(folders, pair);
    if (ours)
        reporter_error(tally->reporter, "golden-missing", ours, "its golden, '%s', is missing", expected);
    else if (golden)
        reporter_error(tally->reporter, "golden-orphaned", golden, "this golden has no model or CCL in '%s'",
                       folders->invocation->operands[0]);
    tally->with_errors += ours || golden;
    tally->passed_over += !ours && !golden;
    tally->status = MAX(tally->status, ours || golden ? A2C_FINDINGS : A2C_OK);
}

static bool report_pair(unsigned index, const A2cResult *result, void *data)
{
    Folders *folders = data;
    const Pair *pair = folders->pairs->pdata[index];
    if (result)
        return tally_count(&folders->tally, pair->ours.model ? pair->ours.model : pair->ours.ccl, result);
    report_unpaired(folders, pair);
    return true;
}

static bool has_model(const Folders *folders)
{
    for (unsigned i = 0; i < folders->pairs->len; i++)
        if (((const Pair *)folders->pairs->pdata[i])->ours.model)
            return true;
    return false;
}

static A2cStatus diff_folders(const Invocation *invocation, const char *folder, const char *goldens)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(free_pair);
    g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
    Folders folders = {invocation, pairs, by_stem, {.reporter = invocation->reporter, .noun = "file"}};
    add_folder(&folders, folder, goldens, false);
    if (invocation->options.update && !has_model(&folders))
        return usage_error("--update needs models, and there is none in '%s'", folder);
    if (is_folder(goldens))
        add_folder(&folders, goldens, folder, true);
    if (!settings_are_sound(invocation->settings, invocation->reporter))
        return A2C_FAILED;
    const Parallel work = {.count = pairs->len,
                           .jobs = invocation->jobs,
                           .shows_progress = shows_progress(invocation),
                           .activity = "Comparing",
                           .produce = diff_pair,
                           .consume = report_pair,
                           .data = &folders};
    return parallel_run(&work) ? tally_conclude(&folders.tally, "Compared", folder) : A2C_FAILED;
}

static A2cStatus run_diff(const Invocation *invocation)
{
    const char *ours = invocation->operands[0], *golden = invocation->operands[1];
    if (!*golden)
        return usage_error("GOLDEN is an empty path");
    if (is_folder(ours) != is_folder(golden) && (!is_folder(ours) || g_file_test(golden, G_FILE_TEST_EXISTS)))
        return usage_error("expected two files or two folders, but only '%s' is a folder",
                           is_folder(ours) ? ours : golden);
    if (is_folder(ours) && !is_folder(golden) && !invocation->options.update)
        return reporter_error(invocation->reporter, "unreadable", golden,
                              "there is no such folder; --update creates it");
    if (is_folder(ours))
        return diff_folders(invocation, ours, golden);
    note_golden(invocation, golden);
    return conclude(invocation, ours,
                    a2c_diff(&(A2cInput){.path = ours}, &(A2cInput){.path = golden}, &invocation->options),
                    false);
}

const Command diff_command = {
    .name = "diff",
    .operands = "NEW GOLDEN",
    .summary = "Compare the structure of two models or CCL files, or of two folders",
    .examples = "Examples:\n"
                "  aleri2ccl diff model.xml golden.ccl\n"
                "  aleri2ccl diff models goldens --update\n",
    .least_operands = 2,
    .most_operands = 2,
    .option_sets = OPTIONS_DIFF | OPTIONS_MIGRATION | OPTIONS_FINDINGS | OPTIONS_FOLDERS | OPTIONS_REPORT,
    .own_codes =
        (const char *const[]){"difference", "golden-missing", "golden-orphaned", "golden-updated", NULL},
    .gives_only_own_codes = true,
    .run = run_diff,
};
