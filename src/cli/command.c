// From a command line to a running command.
#include "cli/settings.h"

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
        ARRAY_PUSH(&line->arena, line->assignments, (Assignment){option, text});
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
    Reporter reporter = reporter_open(invocation.format, command->name);
    reporter.settings = invocation.settings = settings;
    invocation.reporter = &reporter;
    invocation.operands = given->operands;
    invocation.operand_count = given->operand_count;
    const A2cStatus status = settings_are_sound(settings, &reporter) ? command->run(&invocation) : A2C_FAILED;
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
            return usage_error("--%s %s", assignment->option->name, fault);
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
        !g_regex_match_simple("^-(?!h$|-[a-z]|-?$)", last, G_REGEX_RAW, 0))
        return argv;
    char **marked =
        memcpy(NEW_MANY(&line->arena, char *, (size_t)*argc + 2), argv, (size_t)*argc * sizeof *argv);
    marked[*argc - 1] = arena_format(&line->arena, "--");
    marked[(*argc)++] = last;
    return marked;
}

A2cStatus command_run(const Command *command, int argc, char **argv)
{
    g_autofree char *program = g_strconcat("aleri2ccl ", command->name, NULL);
    g_set_prgname(program);
    CommandLine line = {command};
    spread_paths(&line, argc, argv);
    argv = with_code_marked(&line, &argc, argv);
    g_auto(GStrv) operands = NULL;
    g_autoptr(GOptionContext) parser = parser_new(&line, &operands);
    g_autoptr(GError) error = NULL;
    const A2cStatus status = g_option_context_parse(parser, &argc, &argv, &error)
                                 ? run_parsed(&line, operands ? operands : (char *[]){NULL})
                                 : usage_error("%s", error->message);
    arena_finish(&line.arena);
    return status;
}
