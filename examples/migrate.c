// Converts a model, validates the CCL while it is still in memory, and prints it only if both went well.
//
//     cc migrate.c $(pkg-config --cflags --libs aleri2ccl) -o migrate
//     ./migrate model.xml > model.ccl
#include <aleri2ccl.h>
#include <stdio.h>

static A2cStatus show_findings(const A2cResult *result)
{
    static const char *const severities[] = {"note", "warning", "error"};
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    for (size_t i = 0; i < count; i++) {
        const A2cDiagnostic *finding = &findings[i];
        fprintf(stderr, "%s:%u: %s: %s [%s]\n", finding->path ? finding->path : "migrate", finding->line,
                severities[finding->severity], finding->message, finding->code);
    }
    return a2c_result_status(result);
}

static A2cStatus validate(const A2cInput *model, const A2cInput *ccl)
{
    const A2cValidation request = {.generate = 2000};
    A2cResult *validation = a2c_validate(model, ccl, &request, NULL);
    const A2cStatus status = show_findings(validation);
    fputs(a2c_result_text(validation, NULL), stderr);
    a2c_result_free(validation);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: migrate MODEL\n", stderr);
        return A2C_FAILED;
    }
    const A2cInput model = {.path = argv[1]};
    A2cResult *conversion = a2c_convert(&model, NULL, NULL);
    A2cInput ccl = {.path = "converted.ccl"};
    ccl.bytes = a2c_result_text(conversion, &ccl.length);

    A2cStatus status = show_findings(conversion);
    if (status == A2C_OK)
        status = validate(&model, &ccl);
    if (status == A2C_OK && (fputs(ccl.bytes, stdout) == EOF || fflush(stdout) != 0)) {
        perror("migrate");
        status = A2C_FAILED;
    }
    a2c_result_free(conversion);
    return (int)status;
}
