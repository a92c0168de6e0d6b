#include "cli/cli.h"

#include "cli/parallel.h"
#include "cli/settings.h"
#include "cli/tally.h"
#include "cli/tree.h"

typedef struct Estate {
    const Invocation *invocation;
    const Tree *tree;
    const char **rivals; // for each file, another that has the same output, or null
    Tally tally;
} Estate;

static char *output_of(const Estate *estate, unsigned index)
{
    return path_mirrored(estate->invocation->output, estate->tree->files->pdata[index], ".ccl");
}

static void find_rivals(Estate *estate)
{
    char **files = (char **)estate->tree->files->pdata;
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < estate->tree->files->len; i++) {
        char *output = output_of(estate, i);
        char **rival = g_hash_table_lookup(writers, output);
        if (rival) {
            estate->rivals[i] = *rival;
            estate->rivals[rival - files] = files[i];
        }
        g_hash_table_insert(writers, output, &files[i]);
    }
}

static A2cResult *convert_file(unsigned index, const void *data)
{
    const Estate *estate = data;
    if (estate->rivals[index])
        return NULL;
    g_autofree char *path = tree_path(estate->tree, index);
    g_autofree char *output = output_of(estate, index);
    return a2c_convert(&(A2cInput){.path = path}, output,
                       &settings_for(estate->invocation->settings, path)->options);
}

static bool report_file(unsigned index, const A2cResult *result, void *data)
{
    Estate *estate = data;
    g_autofree char *path = tree_path(estate->tree, index);
    if (result)
        return tally_report(&estate->tally, path, result);
    g_autofree char *output = output_of(estate, index);
    reporter_error(estate->invocation->reporter, "output-clash", path,
                   "not converted, as '%s' would also be written to '%s'", estate->rivals[index], output);
    tally_add_failures(&estate->tally, 1);
    return true;
}

static A2cStatus convert_folder(const Invocation *invocation, const char *folder, const char *output)
{
    if (!output || !*output)
        return usage_error("'%s' is a folder: name a folder for its CCL, with -o", folder);
    if (g_file_test(output, G_FILE_TEST_EXISTS) && !is_folder(output))
        return usage_error("'%s' is a folder, so -o must name one, and '%s' is a file", folder, output);

    g_auto(Tree) tree = tree_list(invocation->reporter, folder, (const char *const[]){".xml", NULL}, output);
    if (!settings_read_tree(invocation, &tree))
        return A2C_FAILED;
    g_autofree const char **rivals = g_new0(const char *, tree.files->len);
    Estate estate = {.invocation = invocation,
                     .tree = &tree,
                     .rivals = rivals,
                     .tally = {.reporter = invocation->reporter, .noun = "model"}};
    find_rivals(&estate);
    tally_add_failures(&estate.tally, tree.unreadable);
    const Parallel work = {.count = tree.files->len,
                           .jobs = invocation->jobs,
                           .shows_progress = shows_progress(invocation),
                           .activity = "Converting",
                           .produce = convert_file,
                           .consume = report_file,
                           .data = &estate};
    return parallel_run(&work) ? tally_conclude(&estate.tally, "Converted", folder) : A2C_FAILED;
}

static A2cStatus convert_model(const Invocation *invocation, const char *model, const char *output)
{
    return conclude(invocation, model, a2c_convert(&(A2cInput){.path = model}, output, &invocation->options),
                    !output);
}

static A2cStatus run_convert(const Invocation *invocation)
{
    const char *input = invocation->operands[0];
    const char *output = g_strcmp0(invocation->output, "-") == 0 ? NULL : invocation->output;
    if (is_folder(input))
        return convert_folder(invocation, input, output);
    if (!output || !(g_str_has_suffix(output, "/") || is_folder(output)))
        return convert_model(invocation, input, output);
    if (strcmp(input, "-") == 0)
        return usage_error("standard input has no name to give its CCL, so -o must name a file");
    g_autofree char *name = g_path_get_basename(input);
    g_autofree char *file = path_mirrored(output, name, ".ccl");
    return convert_model(invocation, input, file);
}

const Command convert_command = {
    .name = "convert",
    .operands = "MODEL|DIR|-",
    .summary = "Convert an AleriML model, or a folder of them, to CCL",
    .examples = "Examples:\n"
                "  aleri2ccl convert model.xml -o project.ccl\n"
                "  aleri2ccl convert models -o projects\n"
                "  aleri2ccl convert model.xml --strict --allow full-join-key:Positions\n",
    .least_operands = 1,
    .most_operands = 1,
    .option_sets = OPTIONS_OUTPUT | OPTIONS_MIGRATION | OPTIONS_FINDINGS | OPTIONS_FOLDERS,
    .own_codes = (const char *const[]){"no-ccr", NULL},
    .run = run_convert,
};
