#include "targets.h"

#include "aleri2ccl.h"
#include "cli/settings_file.h"

#include <glib/gstdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(A2cResult, a2c_result_free)

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TEXT(name, text) ((A2cInput){name, text, sizeof(text) - 1})

enum { GENERATED_EVENTS = 40 };

// An input is one text, or two with this between them.
static const char divider[] = "\n%%\n";

typedef struct Parts {
    A2cInput first, second; // the second has no bytes if there is no divider
} Parts;

static bool has_finding(const A2cResult *result, const char *code)
{
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(findings[i].code, code) == 0)
            return true;
    return false;
}

static A2cInput text_of(const A2cResult *result)
{
    A2cInput text = {"result"};
    text.bytes = a2c_result_text(result, &text.length);
    return text;
}

static char *string_of(const A2cInput *part)
{
    return g_strndup(part->bytes, part->length);
}

static const char *try_model(Parts parts)
{
    parts.first.overrides = parts.second.bytes ? &parts.second : NULL;
    const A2cOptions options = {.target = parts.first.length % 2 ? A2C_TARGET_HANA : A2C_TARGET_ESP51};
    g_autoptr(A2cResult) converted = a2c_convert(&parts.first, NULL, &options);
    if (a2c_result_status(converted) != A2C_OK)
        return NULL;
    const A2cInput ccl = text_of(converted);
    g_autoptr(A2cResult) checked = a2c_check(&ccl, &options);
    return a2c_result_status(checked) == A2C_OK ? NULL : "the CCL of a sound conversion does not read back";
}

static const char *try_ccl(Parts parts)
{
    const A2cOptions options = {.files = &parts.second, .file_count = parts.second.bytes != NULL};
    g_autoptr(A2cResult) checked = a2c_check(&parts.first, &options);
    if (a2c_result_status(checked) != A2C_OK)
        return NULL;
    a2c_result_free(a2c_run(&parts.first, NULL, &options));
    g_autoptr(A2cResult) compared =
        a2c_diff(&parts.first, parts.second.bytes ? &parts.second : &parts.first, &options);
    return !parts.second.bytes && has_finding(compared, "difference") ? "a project differs from itself"
                                                                      : NULL;
}

static const char *try_eval(Parts parts)
{
    a2c_result_free(a2c_eval(&parts.first, NULL));
    return NULL;
}

static A2cResult *run_events(const A2cInput *events, const char *argument, const char *date_format)
{
    static const char project[] =
        "CREATE INPUT WINDOW A SCHEMA (id integer, s string, n long) PRIMARY KEY (id);"
        "CREATE INPUT STREAM B SCHEMA (f float, m money(2), d date, t timestamp, b bigdatetime, i interval,"
        " x binary, y boolean, s string);";
    const A2cRun run = {LIST(argument), date_format, .window = "B", .format = A2C_ROWS_CSV};
    return a2c_run(&TEXT("project", project), &run, &(A2cOptions){.files = events, .file_count = 1});
}

static const char *try_events(Parts parts)
{
    g_autofree char *date_format = string_of(&parts.second);
    a2c_result_free(run_events(&parts.first, "A=first", date_format));
    a2c_result_free(run_events(&parts.first, "first", date_format));
    g_autoptr(A2cResult) once = run_events(&parts.first, "B=first", date_format);
    if (a2c_result_status(once) != A2C_OK)
        return NULL;
    const A2cInput written = text_of(once);
    g_autoptr(A2cResult) twice = run_events(&written, "B=result", NULL);
    return strcmp(written.bytes, text_of(twice).bytes) == 0 ? NULL : "written rows do not read back";
}

static const char *try_validate(Parts parts)
{
    const A2cValidation request = {.generate = GENERATED_EVENTS,
                                   .checks = parts.second.bytes ? parts.second.path : NULL};
    const A2cOptions options = {.files = &parts.second, .file_count = parts.second.bytes != NULL};
    g_autoptr(A2cResult) validated = a2c_validate(&parts.first, NULL, &request, &options);
    if (!has_finding(validated, "rows-differ"))
        return NULL;
    g_autoptr(A2cResult) converted = a2c_convert(&parts.first, NULL, &(A2cOptions){.strict = true});
    return a2c_result_status(converted) == A2C_OK ? "a conversion without warnings gives other rows" : NULL;
}

static void read_as_calendar(const char *path)
{
    static const char project[] =
        "CREATE INPUT STREAM A SCHEMA (d date);"
        "CREATE OUTPUT STREAM B AS SELECT business('days', A.d, 3) b, weekendDay('days', A.d) w FROM A;";
    g_autofree char *calendar = g_strconcat("days=", path, NULL);
    const A2cOptions options = {.files = &TEXT("events", "A,i,2010-12-23\n"), .file_count = 1};
    a2c_result_free(
        a2c_run(&TEXT("project", project), &(A2cRun){LIST("events"), .calendars = LIST(calendar)}, &options));
}

// Settings and calendars are read only from the disk.
static const char *try_settings(Parts parts)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = folder ? g_build_filename(folder, SETTINGS_NAME, NULL) : NULL;
    if (!path || !g_file_set_contents_full(path, parts.first.bytes, (gssize)parts.first.length,
                                           G_FILE_SET_CONTENTS_NONE, S_IRUSR, NULL))
        return "a temporary file can't be written";
    settings_file_free(settings_file_read(folder));
    read_as_calendar(path);
    g_unlink(path);
    g_rmdir(folder);
    return NULL;
}

static Parts divide(const char *bytes, size_t length)
{
    const char *end = memmem(bytes, length, divider, strlen(divider));
    if (!end)
        return (Parts){{"first", bytes, length}};
    const char *rest = end + strlen(divider);
    return (Parts){{"first", bytes, end - bytes}, {"second", rest, bytes + length - rest}};
}

const char *fuzz_try(const char *target, const char *bytes, size_t length)
{
    static const struct {
        const char *name;
        const char *(*try)(Parts);
    } targets[] = {{"model", try_model},   {"ccl", try_ccl},           {"eval", try_eval},
                   {"events", try_events}, {"validate", try_validate}, {"settings", try_settings}};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(target, targets[i].name) == 0)
            return targets[i].try(divide(bytes, length));
    return "there is no such target";
}
