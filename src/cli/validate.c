#include "cli/validate.h"

#include "cli/parallel.h"
#include "cli/settings.h"
#include "cli/tally.h"

typedef struct Estate {
    const Invocation *invocation;
    const Tree *tree;
    Tally tally;
} Estate;

static bool is_for_people(const Invocation *invocation)
{
    return !invocation->reporter->format;
}

static bool shows_verdict(const Invocation *invocation, const A2cResult *result)
{
    return is_for_people(invocation) && !(invocation->is_quiet && a2c_result_status(result) == A2C_OK);
}

static const char *kept(Arena *arena, char *path)
{
    g_autofree char *owned = path;
    return arena_format(arena, "%s", owned);
}

ValidationTask validation_task(const Invocation *invocation, const Tree *tree, unsigned index)
{
    ValidationTask task = {{invocation->operands[0]}, {invocation->operands[1]}};
    if (tree)
        task.model.path = kept(&task.arena, tree_path(tree, index));
    const Invocation *settings = tree ? settings_for(invocation->settings, task.model.path) : invocation;
    task.options = &settings->options;
    A2cValidation *request = &task.request;
    *request = settings->validation;
    request->events = settings->run.events;
    request->date_format = settings->run.date_format;
    request->calendars = settings->run.calendars;
    request->seed = settings->run.seed;
    if (tree && task.ccl.path)
        task.ccl.path = kept(&task.arena, path_mirrored(task.ccl.path, tree->files->pdata[index], ".ccl"));
    if (tree && request->folder && *request->folder)
        request->folder = kept(&task.arena, path_mirrored(request->folder, tree->files->pdata[index], ""));
    return task;
}

static A2cResult *validate_file(unsigned index, const void *data)
{
    const Estate *estate = data;
    g_auto(ValidationTask) task = validation_task(estate->invocation, estate->tree, index);
    task.request.show_values |= is_for_people(estate->invocation);
    task.request.notes_remarks = !is_for_people(estate->invocation);
    return a2c_validate(&task.model, task.ccl.path ? &task.ccl : NULL, &task.request, task.options);
}

static bool report_file(unsigned index, const A2cResult *result, void *data)
{
    Estate *estate = data;
    g_autofree char *path = tree_path(estate->tree, index);
    size_t length;
    const char *verdict = a2c_result_text(result, &length);
    if (length && shows_verdict(estate->invocation, result)) {
        print_result(verdict, length);
        print_result("\n", 1);
    }
    return tally_report(&estate->tally, path, result);
}

static A2cStatus validate_folder(const Invocation *invocation, const char *folder)
{
    g_auto(Tree) tree = tree_list(invocation->reporter, folder, (const char *const[]){".xml", NULL}, NULL);
    if (!settings_read_tree(invocation, &tree))
        return A2C_FAILED;
    Estate estate = {invocation, &tree, {.reporter = invocation->reporter, .noun = "model"}};
    tally_add_failures(&estate.tally, tree.unreadable);
    const Parallel work = {.count = tree.files->len,
                           .jobs = invocation->jobs,
                           .shows_progress = shows_progress(invocation),
                           .activity = "Validating",
                           .produce = validate_file,
                           .consume = report_file,
                           .data = &estate};
    return parallel_run(&work) ? tally_conclude(&estate.tally, "Validated", folder) : A2C_FAILED;
}

A2cStatus check_validation_operands(const Invocation *invocation)
{
    const char *model = invocation->operands[0], *ccl = invocation->operands[1];
    if (ccl && is_folder(model) != is_folder(ccl) && g_file_test(model, G_FILE_TEST_EXISTS) &&
        g_file_test(ccl, G_FILE_TEST_EXISTS))
        return usage_error("give two files or two folders; of '%s' and '%s', only one is a folder", model,
                           ccl);
    if (ccl && g_str_has_suffix(model, ".ccl") && g_str_has_suffix(ccl, ".xml"))
        return usage_error("the model comes first, and then its CCL");
    if (ccl && is_folder(model) && !is_folder(ccl))
        return reporter_error(invocation->reporter, "unreadable", ccl, "there is no such folder");
    return A2C_OK;
}

static A2cStatus run_validate(const Invocation *invocation)
{
    const char *model = invocation->operands[0];
    const A2cStatus status = check_validation_operands(invocation);
    if (status != A2C_OK)
        return status;
    if (is_folder(model))
        return validate_folder(invocation, model);
    A2cResult *result = validate_file(0, &(Estate){invocation});
    return conclude(invocation, model, result, shows_verdict(invocation, result));
}

const Command validate_command = {
    .name = "validate",
    .operands = "MODEL|DIR [CCL|DIR]",
    .summary = "Run a model and its CCL side by side, and compare every stream",
    .examples = "Examples:\n"
                "  aleri2ccl validate model.xml\n"
                "  aleri2ccl validate model.xml edited.ccl --out counterexample\n"
                "  aleri2ccl validate model.xml --events day1.csv --expect dumps --checks totals.sql\n"
                "  aleri2ccl validate models projects --format junit > validation.xml\n",
    .least_operands = 1,
    .most_operands = 2,
    .option_sets = OPTIONS_EVENTS | OPTIONS_VALIDATE | OPTIONS_MIGRATION | OPTIONS_FINDINGS |
                   OPTIONS_FOLDERS | OPTIONS_REPORT,
    .own_codes = (const char *const[]){"element-missing", "shape-differs", "rows-differ", "dump-differs",
                                       "check-failed", "unverified", "uncovered", "assumption", NULL},
    .gives_only_own_codes = true,
    .run = run_validate,
};
