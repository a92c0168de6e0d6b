#include "cli/cli.h"

static const Command *const commands[] = {&convert_command, &check_command,    &diff_command,   &eval_command,
                                          &run_command,     &validate_command, &explain_command};

bool command_can_give(const Command *command, const char *code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i]->own_codes && g_strv_contains(commands[i]->own_codes, code))
            return commands[i] == command;
    return !command->gives_only_own_codes;
}

static void print_help(void)
{
    puts("Usage: aleri2ccl COMMAND [OPTION...]\n\n"
         "Migrates Aleri Streaming Platform models (AleriML) to Event Stream Processor CCL.\n\n"
         "Commands:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    puts("\n'aleri2ccl COMMAND --help' gives a command's options, and examples.\n"
         "Exit status: 0 fine; 1 the project has errors; 2 the job could not be done.");
}

static A2cStatus dispatch(int argc, char **argv)
{
    if (argc < 2)
        return usage_error("expected a command, such as 'convert'");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            return command_run(commands[i], argc - 1, argv + 1);
    if (strcmp(argv[1], "--version") == 0)
        printf("aleri2ccl %s\n", a2c_version());
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        print_help();
    else
        return usage_error("there is no command '%s'", argv[1]);
    return A2C_OK;
}

int main(int argc, char **argv)
{
    return (int)finish_output(dispatch(argc, argv));
}
