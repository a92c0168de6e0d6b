// Results go to standard output, and diagnostics to standard error.
#include "cli/cli.h"

#include "report/plain.h"

#include <errno.h>
#include <unistd.h>

// Whether it is one that understands escape sequences.
static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool has_colour(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal);
}

bool shows_progress(const Invocation *invocation)
{
    return is_terminal(stderr) && !invocation->is_quiet;
}

void print_diagnostics(const A2cDiagnostic *diagnostics, size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const bool is_coloured = count && has_colour(stderr);
    for (size_t i = 0; i < count; i++)
        plain_append_diagnostic(text, &diagnostics[i], is_coloured);
    (void)fwrite(text->str, 1, text->len, stderr);
}

void print_result(const char *text, size_t length)
{
    (void)fwrite(text, 1, length, stdout);
    (void)fflush(stdout); // on a terminal, the diagnostics come last, where they are seen
}

A2cStatus conclude(const Invocation *invocation, const char *path, A2cResult *result, bool prints_text)
{
    size_t length;
    const char *text = a2c_result_text(result, &length);
    if (prints_text)
        print_result(text, length);
    const A2cStatus status = reporter_add(invocation->reporter, path, result);
    a2c_result_free(result);
    return status;
}

A2cStatus finish_output(A2cStatus status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    g_autofree char *message = g_strdup_printf("cannot write the standard output: %s", g_strerror(errno));
    print_diagnostics(&(A2cDiagnostic){.severity = A2C_ERROR,
                                       .code = "unwritable",
                                       .message = message,
                                       .help = "What was written is incomplete."},
                      1);
    return A2C_FAILED;
}
