#include "cli/reporter.h"

#include "base/diagnostic.h"
#include "cli/settings.h"

Reporter reporter_open(ReportFormat format, const char *command)
{
    static const DocumentFormat *const formats[] = {[FORMAT_JSON] = &json_format,
                                                    [FORMAT_SARIF] = &sarif_format,
                                                    [FORMAT_JUNIT] = &junit_format,
                                                    [FORMAT_GITHUB] = &github_format};
    return (Reporter){formats[format], formats[format] ? formats[format]->start(command) : NULL};
}

static void print_findings(const Reporter *reporter, const Outcome *outcome)
{
    if (!reporter->is_quiet) {
        if (outcome->finding_count > reporter->printed_count)
            print_diagnostics(outcome->findings + reporter->printed_count,
                              outcome->finding_count - reporter->printed_count);
        return;
    }
    for (size_t i = 0; outcome->status != A2C_OK && i < outcome->finding_count; i++)
        if (outcome->findings[i].severity != A2C_NOTE)
            print_diagnostics(&outcome->findings[i], 1);
}

// A document often goes to a file, so the log is told too why a job could not be done.
static void add_outcome(Reporter *reporter, const Outcome *outcome)
{
    reporter->status = MAX(reporter->status, outcome->status);
    if (reporter->settings)
        settings_note(reporter->settings, outcome);
    if (reporter->format)
        reporter->format->add(reporter->document, outcome);
    if (!reporter->format || (outcome->status == A2C_FAILED && reporter->format != &github_format))
        print_findings(reporter, outcome);
    reporter->printed_count = 0;
}

A2cStatus reporter_add(Reporter *reporter, const char *path, const A2cResult *result)
{
    Outcome outcome = {.path = path, .status = a2c_result_status(result)};
    outcome.findings = a2c_result_diagnostics(result, &outcome.finding_count);
    outcome.allowed = a2c_result_allowed(result, &outcome.allowed_count);
    add_outcome(reporter, &outcome);
    return outcome.status;
}

void reporter_add_finding(Reporter *reporter, const A2cDiagnostic *finding, A2cStatus status)
{
    add_outcome(reporter,
                &(Outcome){.path = finding->path, .status = status, .findings = finding, .finding_count = 1});
}

A2cStatus reporter_error(Reporter *reporter, const char *code, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const DiagnosticInfo *info = diagnostic_info(diagnostic_find(code));
    const A2cStatus status = info->gravity == GRAVITY_FATAL ? A2C_FAILED : A2C_FINDINGS;
    reporter_add_finding(
        reporter,
        &(A2cDiagnostic){
            .severity = A2C_ERROR, .code = code, .path = path, .message = message, .help = info->help},
        status);
    return status;
}

// A fault in the command line goes to standard error alone, but the document must not look like a success.
static void add_usage_failure(Reporter *reporter)
{
    const A2cDiagnostic finding = {.severity = A2C_ERROR,
                                   .code = "usage",
                                   .message = "the command line was refused",
                                   .help = "Standard error says why."};
    reporter->format->add(reporter->document,
                          &(Outcome){.status = A2C_FAILED, .findings = &finding, .finding_count = 1});
}

A2cStatus reporter_close(Reporter *reporter, A2cStatus status)
{
    status = MAX(status, reporter->status);
    if (reporter->format) {
        if (status == A2C_FAILED && reporter->status != A2C_FAILED)
            add_usage_failure(reporter);
        g_autofree char *text = reporter->format->finish(reporter->document, status);
        fputs(text, stdout);
    }
    return status;
}
