// The options, written once for all the commands that take them.
#include "cli/cli.h"

enum { MOST_JOBS = 1024 };

// As GLib fills them in. All strings are read as file names, which it leaves as they are in any locale.
typedef struct Arguments {
    char *output, *target, *full_join_keys, *encoding, *jobs, *format;
    char **rename, **allow;
    gboolean is_syntax_only, is_strict, is_forced, updates;
} Arguments;

static void add_entries(GOptionContext *parser, unsigned sets, Arguments *arguments)
{
    const struct {
        OptionSet set;
        GOptionEntry entry;
    } rows[] = {
        {OPTIONS_OUTPUT,
         {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output, "Write here, not to standard output",
          "PATH"}},
        {OPTIONS_OUTPUT,
         {"force", 0, 0, G_OPTION_ARG_NONE, &arguments->is_forced, "Replace a file that has other contents",
          NULL}},
        {OPTIONS_DIFF,
         {"update", 0, 0, G_OPTION_ARG_NONE, &arguments->updates,
          "Write the goldens that differ or are missing", NULL}},
        {OPTIONS_CHECK,
         {"syntax-only", 0, 0, G_OPTION_ARG_NONE, &arguments->is_syntax_only, "Only parse: look up no names",
          NULL}},
        {OPTIONS_MIGRATION,
         {"target", 0, 0, G_OPTION_ARG_FILENAME, &arguments->target,
          "ESP 5.1 up to SP04 (the default), or SP09 and later", "esp51|hana"}},
        {OPTIONS_MIGRATION,
         {"rename", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->rename,
          "Change a name everywhere; may be repeated", "OLD=NEW"}},
        {OPTIONS_MIGRATION,
         {"full-join-keys", 0, 0, G_OPTION_ARG_FILENAME, &arguments->full_join_keys,
          "Where a full outer join takes its key from (default: both)", "both|written|left"}},
        {OPTIONS_FINDINGS,
         {"strict", 0, 0, G_OPTION_ARG_NONE, &arguments->is_strict, "Fail on warnings too", NULL}},
        {OPTIONS_FINDINGS,
         {"allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->allow,
          "Accept a finding that has been dealt with; may be repeated", "CODE[:ELEMENT]"}},
        {OPTIONS_FINDINGS,
         {"encoding", 0, 0, G_OPTION_ARG_FILENAME, &arguments->encoding,
          "The encoding of inputs that declare none (default: UTF-8)", "NAME"}},
        {OPTIONS_REPORT,
         {"format", 0, 0, G_OPTION_ARG_FILENAME, &arguments->format,
          "How to give the findings (default: text)", "text|json|sarif|junit|github"}},
        {OPTIONS_FOLDERS,
         {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &arguments->jobs,
          "How many files of a folder to work on at once (default: one on each core)", "N"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i].set & sets)
            g_option_context_add_main_entries(
                parser, (const GOptionEntry[]){rows[i].entry, G_OPTION_ENTRY_NULL}, NULL);
}

// The index of the value among the choices, the first of which is the default; or -1 after a usage error.
static int choose(const char *option, const char *value, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (!value || strcmp(value, choices[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    usage_error("%s takes one of %s, not '%s'", option, list, value);
    return -1;
}

static A2cStatus run_with(const Command *command, const Arguments *arguments, char **operands)
{
    const int full_join_keys = choose("--full-join-keys", arguments->full_join_keys,
                                      (const char *const[]){"both", "written", "left", NULL});
    const int target = choose("--target", arguments->target, (const char *const[]){"esp51", "hana", NULL});
    const int format = choose("--format", arguments->format,
                              (const char *const[]){"text", "json", "sarif", "junit", "github", NULL});
    if (format < 0 || full_join_keys < 0 || target < 0)
        return A2C_FAILED;
    guint64 jobs = 0;
    if (arguments->jobs && !g_ascii_string_to_unsigned(arguments->jobs, 10, 1, MOST_JOBS, &jobs, NULL))
        return usage_error("--jobs takes a number from 1 to %d, not '%s'", MOST_JOBS, arguments->jobs);
    Reporter reporter;
    const Invocation invocation = {
        .reporter = &reporter,
        .options =
            {
                .target = (A2cTarget)target,
                .rename = (const char *const *)arguments->rename,
                .full_join_keys = (A2cFullJoinKeys)full_join_keys,
                .syntax_only = arguments->is_syntax_only,
                .strict = arguments->is_strict,
                .force = arguments->is_forced,
                .update = arguments->updates,
                .allow = (const char *const *)arguments->allow,
                .encoding = arguments->encoding,
            },
        .output = arguments->output,
        .jobs = (unsigned)jobs,
        .operands = operands,
        .operand_count = g_strv_length(operands),
    };
    if (invocation.operand_count < command->least_operands ||
        invocation.operand_count > command->most_operands)
        return usage_error("expected 'aleri2ccl %s %s'", command->name, command->operands);
    reporter = reporter_open((ReportFormat)format, command->name);
    return reporter_close(&reporter, command->run(&invocation));
}

A2cStatus command_run(const Command *command, int argc, char **argv)
{
    g_autofree char *program = g_strconcat("aleri2ccl ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) parser = g_option_context_new(command->operands);
    g_option_context_set_summary(parser, command->summary);
    g_option_context_set_description(parser, command->examples);
    Arguments arguments = {0};
    g_auto(GStrv) operands = NULL;
    add_entries(parser, command->option_sets, &arguments);
    g_option_context_add_main_entries(
        parser,
        (const GOptionEntry[]){{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
                               G_OPTION_ENTRY_NULL},
        NULL);

    g_autoptr(GError) error = NULL;
    const A2cStatus status = g_option_context_parse(parser, &argc, &argv, &error)
                                 ? run_with(command, &arguments, operands ? operands : (char *[]){NULL})
                                 : usage_error("%s", error->message);
    g_free(arguments.output);
    g_free(arguments.full_join_keys);
    g_free(arguments.encoding);
    g_free(arguments.target);
    g_free(arguments.jobs);
    g_free(arguments.format);
    g_strfreev(arguments.rename);
    g_strfreev(arguments.allow);
    return status;
}
