// Results go to standard output, and diagnostics to standard error.
#include "cli/cli.h"

#include "base/diagnostic.h"
#include "report/plain.h"

#include <errno.h>
#include <unistd.h>

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool has_colour(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal);
}

static void print_all(const A2cDiagnostic *diagnostics, size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const bool is_coloured = count && has_colour(stderr);
    for (size_t i = 0; i < count; i++)
        plain_append_diagnostic(text, &diagnostics[i], is_coloured);
    fwrite(text->str, 1, text->len, stderr);
}

A2cStatus usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_all(
        &(A2cDiagnostic){
            .severity = A2C_ERROR, .code = "usage", .message = message, .help = "Run 'aleri2ccl --help'."},
        1);
    return A2C_FAILED;
}

void print_diagnostic(const A2cDiagnostic *diagnostic)
{
    print_all(diagnostic, 1);
}

void print_error(const char *code, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *help = diagnostic_info(diagnostic_find(code))->help;
    print_diagnostic(&(A2cDiagnostic){
        .severity = A2C_ERROR, .code = code, .path = path, .message = message, .help = help});
}

void print_diagnostics(const A2cResult *result)
{
    size_t count;
    const A2cDiagnostic *diagnostics = a2c_result_diagnostics(result, &count);
    print_all(diagnostics, count);
}

A2cStatus conclude(A2cResult *result, bool prints_text)
{
    size_t length;
    const char *text = a2c_result_text(result, &length);
    if (prints_text) {
        fwrite(text, 1, length, stdout);
        fflush(stdout); // on a terminal, the diagnostics come last, where they are seen
    }
    print_diagnostics(result);
    const A2cStatus status = a2c_result_status(result);
    a2c_result_free(result);
    return status;
}

A2cStatus finish_output(A2cStatus status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    g_autofree char *message = g_strdup_printf("cannot write the standard output: %s", g_strerror(errno));
    print_all(&(A2cDiagnostic){.severity = A2C_ERROR,
                               .code = "unwritable",
                               .message = message,
                               .help = "What was written is incomplete."},
              1);
    return A2C_FAILED;
}
