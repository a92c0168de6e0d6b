#include "cli/usage.h"

G_GNUC_PRINTF(2, 0)
static A2cStatus refuse(const char *meant, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *help = meant ? g_strdup_printf("Did you mean '%s'?", meant)
                                  : g_strdup_printf("Run '%s --help'.", g_get_prgname());
    print_diagnostics(
        &(A2cDiagnostic){.severity = A2C_ERROR, .code = "usage", .message = message, .help = help}, 1);
    return A2C_FAILED;
}

A2cStatus usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const A2cStatus status = refuse(NULL, format, arguments);
    va_end(arguments);
    return status;
}

A2cStatus usage_error_meaning(const char *meant, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const A2cStatus status = refuse(meant, format, arguments);
    va_end(arguments);
    return status;
}
