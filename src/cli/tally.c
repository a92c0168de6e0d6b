#include "cli/tally.h"

#include "cli/cli.h"

static void pass_over(Tally *tally, const A2cDiagnostic *finding)
{
    g_autofree char *message = g_strconcat("passed over, as ", finding->message, NULL);
    reporter_add_finding(tally->reporter,
                         &(A2cDiagnostic){.severity = A2C_NOTE,
                                          .code = finding->code,
                                          .path = finding->path,
                                          .line = finding->line,
                                          .column = finding->column,
                                          .message = message,
                                          .help = "Nothing needs doing, unless it was meant to be one."},
                         A2C_OK);
    tally->passed_over++;
}

bool tally_report(Tally *tally, const char *path, const A2cResult *result)
{
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    if (count == 1 && strcmp(findings->code, "not-aleriml") == 0) {
        pass_over(tally, findings);
        return true;
    }
    return tally_count(tally, path, result);
}

bool tally_count(Tally *tally, const char *path, const A2cResult *result)
{
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    A2cSeverity worst = A2C_NOTE;
    for (size_t i = 0; i < count; i++)
        worst = MAX(worst, findings[i].severity);
    const A2cStatus status = reporter_add(tally->reporter, path, result);
    tally->status = MAX(tally->status, status);
    if (status == A2C_FAILED)
        tally->failed++;
    else if (worst == A2C_ERROR)
        tally->with_errors++;
    else if (worst == A2C_WARNING)
        tally->with_warnings++;
    else
        tally->clean++;
    return !count || strcmp(findings->code, "usage") != 0;
}

void tally_add_failures(Tally *tally, unsigned count)
{
    tally->failed += count;
    if (count)
        tally->status = A2C_FAILED;
}

A2cStatus tally_conclude(const Tally *tally, const char *verb, const char *folder)
{
    const unsigned models = tally->clean + tally->with_warnings + tally->with_errors;
    const bool is_empty = !models && !tally->failed;
    if (is_empty)
        reporter_error(tally->reporter, "no-models", folder, "there is no model in this folder, or below it");
    if (tally->reporter->is_quiet && !is_empty && tally->status == A2C_OK)
        return A2C_OK;
    fprintf(stderr, "%s %u %s%s: %u clean, %u with warnings, %u with errors; %u failed, %u passed over.\n",
            verb, models, tally->noun, models == 1 ? "" : "s", tally->clean, tally->with_warnings,
            tally->with_errors, tally->failed, tally->passed_over);
    return is_empty ? A2C_FAILED : tally->status;
}
