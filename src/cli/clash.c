#include "cli/clash.h"

#include "base/source.h"
#include "cli/settings.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_file(const char *path, const struct stat *file)
{
    struct stat status;
    return path && (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
           status.st_dev == file->st_dev && status.st_ino == file->st_ino;
}

// A path may come as NAME=PATH.
static bool is_among(const char *const *paths, const struct stat *file)
{
    for (; paths && *paths; paths++)
        if (is_file(*paths, file) || is_file(path_without_name(*paths), file))
            return true;
    return false;
}

static bool is_input(const Invocation *invocation, const struct stat *file)
{
    const char *settings;
    for (unsigned i = 0; (settings = settings_path_at(invocation->settings, i)); i++)
        if (is_file(settings, file))
            return true;
    return is_among((const char *const *)invocation->operands, file) ||
           is_among(invocation->run.events, file) || is_among(invocation->run.calendars, file) ||
           is_file(invocation->validation.checks, file) || is_file(invocation->script, file);
}

static bool refuse(const char *path, const char *message)
{
    print_diagnostics(&(A2cDiagnostic){.severity = A2C_ERROR,
                                       .code = "unwritable",
                                       .path = path,
                                       .message = message,
                                       .help = "Write to another file."},
                      1);
    return false;
}

bool outputs_spare_inputs(const Invocation *invocation)
{
    struct stat file;
    if (fstat(STDOUT_FILENO, &file) == 0 && S_ISREG(file.st_mode) && is_input(invocation, &file))
        return refuse(NULL, "cannot write the standard output: it is also an input");
    const char *output = invocation->output;
    if (output && stat(output, &file) == 0 && S_ISREG(file.st_mode) && is_input(invocation, &file))
        return refuse(output, "cannot write the file: it is also an input");
    return true;
}
