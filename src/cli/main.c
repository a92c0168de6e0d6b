#include "cli/usage.h"

#include <signal.h>

static const Command *const commands[] = {&convert_command, &check_command,  &diff_command,
                                          &eval_command,    &run_command,    &validate_command,
                                          &report_command,  &explain_command};

bool command_can_give(const Command *command, const char *code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i]->own_codes && g_strv_contains(commands[i]->own_codes, code))
            return commands[i] == command;
    return !command->gives_only_own_codes;
}

static A2cStatus print_help(void)
{
    puts("Usage: aleri2ccl COMMAND [OPTION...]\n\n"
         "Migrates Aleri Streaming Platform models (AleriML) to Event Stream Processor CCL.\n\n"
         "Commands:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    puts("\nExamples:\n"
         "  aleri2ccl check models\n"
         "  aleri2ccl convert models -o projects\n"
         "  aleri2ccl validate models projects\n\n"
         "'aleri2ccl help COMMAND' gives a command's options, and 'aleri2ccl --version' the version.\n"
         "Exit status: 0 fine; 1 the project has errors or differences; 2 the job could not be done.");
    return A2C_OK;
}

static A2cStatus refuse_command(const char *written)
{
    const char *words[G_N_ELEMENTS(commands) + 4] = {"help", "--help", "--version"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        words[i + 3] = commands[i]->name;
    const char *meant = word_meant(written, words);
    if (!meant && (*written == '-' || g_file_test(written, G_FILE_TEST_EXISTS)))
        return usage_error("expected a command, such as 'convert', before '%s'", written);
    return usage_error_meaning(meant, "there is no command '%s'", written);
}

static A2cStatus run_named(int argc, char **argv)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(argv[0], commands[i]->name) == 0)
            return command_run(commands[i], argc, argv);
    return refuse_command(argv[0]);
}

static bool asks_for_help(const char *word)
{
    return g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, word);
}

static A2cStatus dispatch(int argc, char **argv)
{
    if (argc < 2)
        return usage_error("expected a command, such as 'convert'");
    if (strcmp(argv[1], "--version") == 0) {
        printf("aleri2ccl %s\n", a2c_version());
        return A2C_OK;
    }
    if (!asks_for_help(argv[1]))
        return run_named(argc - 1, argv + 1);
    return argc == 2 || asks_for_help(argv[2]) ? print_help()
                                               : run_named(2, (char *[]){argv[2], (char[]){"--help"}, NULL});
}

int main(int argc, char **argv)
{
    // A parent that ignores this signal hands that down, and a closed pipe would then be a loud failure.
    (void)signal(SIGPIPE, SIG_DFL);
    // Passing a quota on the size of files is then an error like a full disk.
    (void)signal(SIGXFSZ, SIG_IGN);
    g_set_prgname("aleri2ccl");
    return (int)finish_output(dispatch(argc, argv));
}
