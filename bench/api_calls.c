// Makes one call of the C API many times, with its input in memory, for hyperfine to time.
// Usage: api_calls COUNT JOB FILE [CCL | EVENTS [WINDOW]]
#include <aleri2ccl.h>
#include <glib.h>
#include <stdio.h>

static A2cInput input_of(const char *path)
{
    A2cInput input = {path};
    if (!g_file_get_contents(path, (char **)&input.bytes, &input.length, NULL))
        g_error("cannot read %s", path);
    return input;
}

static A2cResult *report_on(const A2cInput *model)
{
    A2cReport *report = a2c_report_new(model->path, A2C_REPORT_HTML);
    A2cResult *assessed = a2c_report_assess(report, model, NULL, NULL, NULL);
    a2c_report_add(report, assessed);
    a2c_result_free(assessed);
    return a2c_report_write(report, NULL, false);
}

// `rest` has the arguments after the first file.
static A2cResult *call(const char *job, const A2cInput *input, char *const *rest)
{
    if (g_str_equal(job, "convert"))
        return a2c_convert(input, NULL, NULL);
    if (g_str_equal(job, "check"))
        return a2c_check(input, NULL);
    if (g_str_equal(job, "diff"))
        return a2c_diff(input, &(A2cInput){rest[0]}, NULL);
    if (g_str_equal(job, "eval"))
        return a2c_eval(input, NULL);
    if (g_str_equal(job, "run"))
        return a2c_run(input, &(A2cRun){(const char *[]){rest[0], NULL}, .window = rest[1]}, NULL);
    return g_str_equal(job, "validate") ? a2c_validate(input, NULL, NULL, NULL) : report_on(input);
}

int main(int argc, char **argv)
{
    guint64 count;
    if (argc < 4 || !g_ascii_string_to_unsigned(argv[1], 10, 1, G_MAXUINT, &count, NULL)) {
        fputs("Usage: api_calls COUNT JOB FILE [CCL | EVENTS [WINDOW]]\n", stderr);
        return A2C_FAILED;
    }
    const A2cInput input = input_of(argv[3]);
    A2cStatus worst = A2C_OK;
    while (count--) {
        A2cResult *result = call(argv[2], &input, argv + 4);
        worst = MAX(worst, a2c_result_status(result));
        a2c_result_free(result);
    }
    g_free((char *)input.bytes);
    return (int)worst;
}
