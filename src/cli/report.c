#include "cli/validate.h"

#include "cli/parallel.h"
#include "cli/settings.h"
#include "cli/tally.h"

typedef struct Assessing {
    const Invocation *invocation;
    A2cReport *report;
    const Tree *tree; // null for a single model
    Tally tally;
} Assessing;

static A2cResult *assess_file(unsigned index, const void *data)
{
    const Assessing *assessing = data;
    g_auto(ValidationTask) task = validation_task(assessing->invocation, assessing->tree, index);
    return a2c_report_assess(assessing->report, &task.model, task.ccl.path ? &task.ccl : NULL, &task.request,
                             task.options);
}

static bool add_file(unsigned index, const A2cResult *result, void *data)
{
    Assessing *assessing = data;
    g_autofree char *path = tree_path(assessing->tree, index);
    const unsigned passed_over = assessing->tally.passed_over;
    const bool goes_on = tally_report(&assessing->tally, path, result);
    if (assessing->tally.passed_over > passed_over)
        a2c_report_pass_over(assessing->report, path);
    else
        a2c_report_add(assessing->report, result);
    return goes_on;
}

// These two return whether to write the report. A folder that can't be listed would leave a hole in it.
static bool assess_folder(Assessing *assessing, const char *folder, A2cStatus *status)
{
    const Invocation *invocation = assessing->invocation;
    g_auto(Tree) tree = tree_list(invocation->reporter, folder, (const char *const[]){".xml", NULL}, NULL);
    assessing->tree = &tree;
    const Parallel work = {.count = tree.files->len,
                           .jobs = invocation->jobs,
                           .shows_progress = shows_progress(invocation),
                           .activity = "Assessing",
                           .produce = assess_file,
                           .consume = add_file,
                           .data = assessing};
    const bool is_complete = !tree.unreadable && settings_read_tree(invocation, &tree) && parallel_run(&work);
    assessing->tree = NULL;
    *status = is_complete ? tally_conclude(&assessing->tally, "Assessed", folder) : A2C_FAILED;
    return is_complete && assessing->tally.passed_over < work.count;
}

static bool assess_model(Assessing *assessing, const char *model, A2cStatus *status)
{
    A2cResult *result = assess_file(0, assessing);
    a2c_report_add(assessing->report, result);
    *status = conclude(assessing->invocation, model, result, false);
    return *status != A2C_FAILED;
}

static void add_findings(void *report, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->finding_count; i++)
        a2c_report_add_finding(report, &outcome->findings[i], outcome->status);
}

// Unused settings are printed after every command, which is too late for a report that they may fail.
static void add_unused_settings(A2cReport *report, const Invocation *invocation)
{
    static const DocumentFormat into_report = {.add = add_findings};
    settings_report_unused(invocation->settings, &(Reporter){&into_report, report},
                           invocation->options.strict);
}

static A2cStatus run_report(const Invocation *invocation)
{
    A2cStatus status = check_validation_operands(invocation);
    if (status != A2C_OK)
        return status;
    const char *model = invocation->operands[0], *settings;
    A2cReport *report =
        a2c_report_new(strcmp(model, "-") == 0 ? "<stdin>" : model, invocation->report_format);
    Assessing assessing = {invocation, report, .tally = {.reporter = invocation->reporter, .noun = "model"}};
    if (!(is_folder(model) ? assess_folder : assess_model)(&assessing, model, &status)) {
        a2c_report_free(report);
        return status;
    }
    if (status != A2C_FAILED)
        add_unused_settings(report, invocation);
    for (unsigned i = 0; (settings = settings_path_at(invocation->settings, i)); i++)
        a2c_report_add_file(report, settings);
    const char *output = g_strcmp0(invocation->output, "-") == 0 ? NULL : invocation->output;
    const A2cStatus written =
        conclude(invocation, NULL, a2c_report_write(report, output, invocation->options.force), !output);
    return MAX(status, written);
}

const Command report_command = {
    .name = "report",
    .operands = "MODEL|DIR [CCL|DIR]",
    .summary = "Write a page that assesses a migration, or signs it off",
    .examples = "Examples:\n"
                "  aleri2ccl report models -o assessment.html\n"
                "  aleri2ccl report model.xml edited.ccl --events day1.csv -o sign-off.html\n"
                "  aleri2ccl report models projects --format json -o report.json\n",
    .least_operands = 1,
    .most_operands = 2,
    .option_sets = OPTIONS_EVENTS | OPTIONS_VALIDATE | OPTIONS_MIGRATION | OPTIONS_FINDINGS |
                   OPTIONS_FOLDERS | OPTIONS_PAGE,
    .run = run_report,
};
