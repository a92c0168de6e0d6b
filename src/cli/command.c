// From a command line to a running command.
#include "cli/clash.h"
#include "cli/piped.h"
#include "cli/settings.h"
#include "cli/usage.h"

typedef struct CommandLine {
    const Command *command;
    Arena arena;
    Assignments assignments;
} CommandLine;

// `written` is "--name", "--no-name" or "-n".
static gboolean take_option(const char *written, const char *value, void *data, GError **error G_GNUC_UNUSED)
{
    CommandLine *line = data;
    const Option *option;
    for (size_t i = 0; (option = option_at(i)); i++) {
        const bool is_negated = g_str_has_prefix(written, "--no-") && strcmp(written + 5, option->name) == 0;
        if (!(option->set & line->command->option_sets) ||
            !(is_negated || written[1] == option->letter || strcmp(written + 2, option->name) == 0))
            continue;
        const char *text = value ? arena_format(&line->arena, "%s", value) : is_negated ? "false" : "true";
        ARRAY_PUSH(&line->arena, line->assignments,
                   (Assignment){option, piped_value(&line->arena, option, text)});
    }
    return true;
}

// Values are read as file names, which GLib leaves as they are in any locale.
static void add_entries(GOptionGroup *group, const Option *option, Arena *arena)
{
    const bool is_flag = option->kind == OPTION_FLAG;
    const GOptionEntry entries[] = {
        {option->name, option->letter, is_flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
         G_OPTION_ARG_CALLBACK, take_option, option->description, option->argument},
        {is_flag ? arena_format(arena, "no-%s", option->name) : NULL, 0,
         G_OPTION_FLAG_NO_ARG | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK, take_option},
        G_OPTION_ENTRY_NULL,
    };
    g_option_group_add_entries(group, entries);
}

static GOptionContext *parser_new(CommandLine *line, char ***operands)
{
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, line, NULL);
    const Option *option;
    for (size_t i = 0; (option = option_at(i)); i++)
        if (option->set & line->command->option_sets)
            add_entries(group, option, &line->arena);
    g_option_group_add_entries(
        group, (const GOptionEntry[]){{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands},
                                      G_OPTION_ENTRY_NULL});
    GOptionContext *parser = g_option_context_new(line->command->operands);
    g_option_context_set_summary(parser, line->command->summary);
    g_option_context_set_description(parser, line->command->examples);
    g_option_context_set_main_group(parser, group);
    return parser;
}

// The run as a whole takes its options from the settings of its first operand.
static A2cStatus run_with_settings(const CommandLine *line, const Invocation *given)
{
    const Command *command = line->command;
    Settings *settings = settings_new(command, &line->assignments);
    const char *path = command->option_sets & OPTIONS_EVAL ? given->script : given->operands[0];
    const Invocation *settled = settings_for(settings, path ? path : "-");
    Invocation invocation = *settled;
    invocation.settings = settings;
    invocation.operands = given->operands;
    invocation.operand_count = given->operand_count;
    if (!outputs_spare_inputs(&invocation)) {
        settings_free(settings);
        return A2C_FAILED;
    }
    Reporter reporter = reporter_open(invocation.format, command->name);
    reporter.is_quiet = invocation.is_quiet;
    reporter.settings = settings;
    invocation.reporter = &reporter;
    const A2cStatus status = settings_are_sound(settings, &reporter) && piped_prepare(&invocation)
                                 ? command->run(&invocation)
                                 : A2C_FAILED;
    if (status != A2C_FAILED)
        settings_report_unused(settings, &reporter, invocation.options.strict);
    settings_free(settings);
    return reporter_close(&reporter, status);
}

static A2cStatus run_parsed(CommandLine *line, char **operands)
{
    const Command *command = line->command;
    Invocation given = {.operands = operands, .operand_count = g_strv_length(operands)};
    FOR_EACH (assignment, line->assignments) {
        const char *fault = option_assign(&line->arena, assignment->option, assignment->value, &given);
        if (fault)
            return usage_error_meaning(
                option_choice_meant(&line->arena, assignment->option, assignment->value), "--%s %s",
                assignment->option->name, fault);
    }
    if (given.operand_count < command->least_operands || given.operand_count > command->most_operands)
        return usage_error("expected 'aleri2ccl %s %s'", command->name, command->operands);
    return command->option_sets ? run_with_settings(line, &given) : command->run(&given);
}

// GLib gives an option one value, so `MODEL --events a b` becomes `MODEL --events a --events=b`.
static void spread_paths(CommandLine *line, int argc, char **argv)
{
    for (int i = 2; i < argc && (argv[1][0] != '-' || !argv[1][1]) && strcmp(argv[i], "--") != 0; i++) {
        const Option *option =
            g_str_has_prefix(argv[i], "--") ? option_find(argv[i] + 2, line->command->option_sets) : NULL;
        if (!option || option->kind != OPTION_PATHS)
            continue;
        for (i++; i + 1 < argc && (argv[i + 1][0] != '-' || !argv[i + 1][1]); i++)
            argv[i + 1] = arena_format(&line->arena, "--%s=%s", option->name, argv[i + 1]);
    }
}

// Code such as `-1 + 2` is no option, so it gets the `--` that says so.
static char **with_code_marked(CommandLine *line, int *argc, char **argv)
{
    char *last = argv[*argc - 1];
    if (!(line->command->option_sets & OPTIONS_EVAL) || *argc < 2 || strcmp(argv[*argc - 2], "--") == 0 ||
        !g_regex_match_simple("^-(?![hq]$|-[a-z]|-?$)", last, G_REGEX_RAW, 0))
        return argv;
    char **marked =
        memcpy(NEW_MANY(&line->arena, char *, (size_t)*argc + 2), argv, (size_t)*argc * sizeof *argv);
    marked[*argc - 1] = arena_format(&line->arena, "--");
    marked[(*argc)++] = last;
    return marked;
}

// GLib would drop the value of `--force=false`, and set the flag.
static const Option *flag_with_value(const CommandLine *line, char **argv)
{
    for (; *argv && strcmp(*argv, "--") != 0; argv++) {
        if (!g_str_has_prefix(*argv, "--") || !strchr(*argv, '='))
            continue;
        const char *start = *argv + strlen(g_str_has_prefix(*argv, "--no-") ? "--no-" : "--");
        g_autofree char *name = g_strndup(start, strcspn(start, "="));
        const Option *option = option_find(name, line->command->option_sets);
        if (option && option->kind == OPTION_FLAG)
            return option;
    }
    return NULL;
}

// GLib names an unknown option only in its message.
static A2cStatus refuse_options(CommandLine *line, const GError *error)
{
    const char *written = strchr(error->message, '-');
    if (error->code != G_OPTION_ERROR_UNKNOWN_OPTION || !written)
        return usage_error("%c%s", g_ascii_tolower(*error->message), error->message + 1);
    written = arena_format(&line->arena, "%.*s", (int)strcspn(written, "="), written);
    const char *name = written + strspn(written, "-");
    const char *meant = name[0] && name[1] ? option_name_meant(name, line->command->option_sets) : NULL;
    return usage_error_meaning(meant ? arena_format(&line->arena, "--%s", meant) : NULL,
                               "'%s' has no option '%s'", line->command->name, written);
}

// GLib prints its help in the locale's character set, which is ASCII here and lacks its ellipsis.
static void print_help_text(const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u2026", "...", 0);
    fputs(plain->str, stdout);
    if (finish_output(A2C_OK) != A2C_OK)
        _Exit(A2C_FAILED); // GLib is about to exit with 0
}

A2cStatus command_run(const Command *command, int argc, char **argv)
{
    g_autofree char *program = g_strconcat("aleri2ccl ", command->name, NULL);
    g_set_prgname(program);
    g_set_print_handler(print_help_text);
    CommandLine line = {command};
    const Option *flag = flag_with_value(&line, argv);
    if (flag)
        return usage_error("--%s takes no value: write --%s or --no-%s", flag->name, flag->name, flag->name);
    spread_paths(&line, argc, argv);
    argv = with_code_marked(&line, &argc, argv);
    g_auto(GStrv) operands = NULL;
    g_autoptr(GOptionContext) parser = parser_new(&line, &operands);
    g_autoptr(GError) error = NULL;
    const A2cStatus status = g_option_context_parse(parser, &argc, &argv, &error)
                                 ? run_parsed(&line, operands ? operands : (char *[]){NULL})
                                 : refuse_options(&line, error);
    arena_finish(&line.arena);
    return status;
}
