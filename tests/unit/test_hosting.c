// Every kind of job gives one result: from memory or files, on many threads, and whatever its host has set.
#include "support.h"

#include <glib/gstdio.h>
#include <libxml/parser.h>
#include <locale.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_OF(path, text)                                                                                  \
    {                                                                                                        \
        path, text, sizeof(text) - 1                                                                         \
    }

enum { MODEL, OVERRIDES, WRONG, IMPORTED, CSV, XML, CHECKS, EXPRESSION, BAD_XML, CONNECTED, FILE_COUNT };
static const A2cInput files[FILE_COUNT] = {
    [MODEL] = FILE_OF(
        "model.xml",
        "<?xml version='1.0' encoding='iso-8859-1'?><Platform version='3.0'><!-- caf\xe9 -->\n"
        "<Store id='Main' kind='memory'/><SourceStream id='Orders' store='Main'>\n"
        "<Column name='id' datatype='int32' key='true'/> <Column name='price' datatype='double'/>\n"
        "<Column name='placed' datatype='date'/></SourceStream>\n"
        "<ComputeStream id='Priced' istream='Orders' store='Main'>\n"
        "<ColumnExpression name='id' key='true'>Orders.id</ColumnExpression>\n"
        "<ColumnExpression name='gross'>Orders.price * 1.5</ColumnExpression></ComputeStream></Platform>"),
    [OVERRIDES] = FILE_OF("model.overrides.ccl", "CREATE MEMORY STORE Spare;"),
    [WRONG] = FILE_OF("wrong.ccl", "IMPORT 'schema.ccl';\n"
                                   "CREATE INPUT WINDOW Orders SCHEMA Sale PRIMARY KEY (id);\n"
                                   "CREATE OUTPUT WINDOW Priced PRIMARY KEY (id) AS\n"
                                   "SELECT Orders.id, Orders.price * 2.5 AS gross FROM Orders;"),
    [IMPORTED] = FILE_OF("schema.ccl", "CREATE SCHEMA Sale (id INTEGER, price FLOAT, placed DATE);"),
    [CSV] = FILE_OF("day1.csv", "id,price,placed\n1,0.5,04 October 2010\n"),
    [XML] = FILE_OF("day2.xml", "<day> <Orders id='2' price='2.25' placed='05 October 2010'/>\n</day>"),
    [CHECKS] = FILE_OF("checks.sql", "SELECT sum(gross) FROM Priced EXPECT 4.125;"),
    [EXPRESSION] =
        FILE_OF("zones.txt", "hour(to_timestamp('2010-05-04T12:00:01.123'), 'Europe/London') + "
                             "hour(to_timestamp('2010-05-04T12:00:01.123'), 'America/New_York') + 0.5"),
    [BAD_XML] = FILE_OF("xml.txt", "xmlparse('<a>')"),
    [CONNECTED] =
        FILE_OF("connected.xml",
                "<DataLocation id='db' type='db_in'><LocationParam name='password' value='x'/></DataLocation>"
                "<SourceStream id='S'><InConnection location='db'/>"
                "<Column name='k' datatype='int32' key='true'/></SourceStream>"),
};
static const char *const events[] = {"Orders=day1.csv", "day2.xml", NULL};
static const char date_format[] = "%d %B %Y";

// Where a job's operands are, and where it finds the files that they and its request name.
typedef struct Origin {
    bool passes_bytes;
    A2cOptions options;
} Origin;
static const Origin from_disk = {0}, from_options = {false, {.files = files, .file_count = FILE_COUNT}},
                    from_bytes = {true, {.files = files, .file_count = FILE_COUNT}};

typedef enum Task {
    CONVERT,
    CHECK,
    DIFF,
    EVAL,
    EVAL_FAULT,
    RUN,
    VALIDATE,
    REFUTE,
    GENERATE,
    TASK_COUNT
} Task;
static const char *const expected[TASK_COUNT][2] = {
    [CONVERT] = {"status 0", "CREATE MEMORY STORE Spare;"},
    [CHECK] = {"status 0", ""},
    [DIFF] = {"status 1", "[difference]"},
    [EVAL] = {"status 0", "21.5\n"},
    [EVAL_FAULT] = {"status 1", "not well-formed"},
    [RUN] = {"status 0", "2,2.25,2010-10-05T00:00:00"},
    [VALIDATE] = {"status 0", "4.125"},
    [REFUTE] = {"status 1", "[rows-differ]"},
    [GENERATE] = {"status 0", "within 0.001"},
};

static A2cResult *perform(Task task, const Origin *origin)
{
    A2cInput inputs[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++)
        inputs[i] = origin->passes_bytes ? files[i] : (A2cInput){files[i].path};
    inputs[MODEL].overrides = origin->passes_bytes ? &files[OVERRIDES] : NULL;
    const A2cOptions *options = &origin->options;
    const A2cValidation recorded = {events, date_format, .checks = "checks.sql", .show_values = true};
    const A2cValidation generated = {.generate = 300, .tolerance = &(double){0.001}};
    const A2cRun run = {events, date_format, .window = "Orders", .format = A2C_ROWS_CSV};
    switch (task) {
    case CONVERT: return a2c_convert(&inputs[MODEL], NULL, options);
    case CHECK: return a2c_check(&inputs[WRONG], options);
    case DIFF: return a2c_diff(&inputs[MODEL], &inputs[WRONG], options);
    case EVAL: return a2c_eval(&inputs[EXPRESSION], options);
    case EVAL_FAULT: return a2c_eval(&inputs[BAD_XML], options);
    case RUN: return a2c_run(&inputs[MODEL], &run, options);
    case VALIDATE: return a2c_validate(&inputs[MODEL], NULL, &recorded, options);
    case REFUTE: return a2c_validate(&inputs[MODEL], &inputs[WRONG], &recorded, options);
    default: return a2c_validate(&inputs[MODEL], NULL, &generated, options);
    }
}

static char *describe(Task task, const Origin *origin)
{
    g_autoptr(A2cResult) result = perform(task, origin);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "status %d\n%s", a2c_result_status(result), a2c_result_text(result, NULL));
    size_t count;
    const A2cDiagnostic *findings = a2c_result_diagnostics(result, &count);
    for (const A2cDiagnostic *finding = findings; count--; finding++)
        g_string_append_printf(text, "%s:%u:%u: %s [%s]\n", finding->path ? finding->path : "", finding->line,
                               finding->column, finding->message, finding->code);
    return g_string_free(text, false);
}

// The tasks are done in a ring from `first`, but always listed in one order.
static char *describe_all(unsigned first, const Origin *origin)
{
    g_auto(GStrv) texts = g_new0(char *, TASK_COUNT + 1);
    for (unsigned i = first; i < first + TASK_COUNT; i++)
        texts[i % TASK_COUNT] = describe(i % TASK_COUNT, origin);
    return g_strjoinv("\n", texts);
}

typedef struct Racer {
    pthread_barrier_t *start;
    unsigned first;
    GThread *thread;
} Racer;

static void *race(void *data)
{
    const Racer *racer = data;
    pthread_barrier_wait(racer->start);
    return describe_all(racer->first, &from_options);
}

// With a stride of 0, all threads start on the same task.
static bool racers_agree(unsigned first, unsigned stride)
{
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, TASK_COUNT);
    Racer racers[TASK_COUNT];
    for (unsigned i = 0; i < TASK_COUNT; i++) {
        racers[i] = (Racer){&start, first + i * stride};
        racers[i].thread = g_thread_new(NULL, race, &racers[i]);
    }
    g_auto(GStrv) texts = g_new0(char *, TASK_COUNT + 1);
    for (unsigned i = 0; i < TASK_COUNT; i++)
        texts[i] = g_thread_join(racers[i].thread);
    g_autofree char *alone = describe_all(0, &from_options);
    bool agree = true;
    for (unsigned i = 0; i < TASK_COUNT; i++)
        agree &= strcmp(texts[i], alone) == 0;
    return agree;
}

// This must come first, so that each child is a process in which no job has run.
TEST(threads_agree_from_the_first_call)
{
    for (unsigned round = 0; round <= TASK_COUNT; round++) {
        const pid_t child = fork();
        if (!child)
            _exit(!racers_agree(round, round == TASK_COUNT));
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
}

TEST(memory_and_files_agree)
{
    g_autofree char *held = describe_all(0, &from_options), *passed = describe_all(0, &from_bytes);
    for (size_t i = 0; i < FILE_COUNT; i++)
        assert_true(g_file_set_contents_full(files[i].path, files[i].bytes, -1, 0, 0600, NULL));
    g_autofree char *read = describe_all(0, &from_disk);
    assert_string_equal(held, read);
    assert_string_equal(passed, read);
    for (Task task = 0; task < TASK_COUNT; task++) {
        g_autofree char *text = describe(task, &from_disk);
        assert_contains(text, expected[task][0]);
        assert_contains(text, expected[task][1]);
    }
}

// Turkish has a decimal comma, months of its own, and an `i` whose capital is not `I`.
TEST(locale_of_the_host_changes_nothing)
{
    g_autofree char *plain = describe_all(0, &from_options);
    assert_true(
        g_spawn_command_line_sync("localedef -i tr_TR -f ISO-8859-9 ./tr_TR", NULL, NULL, NULL, NULL));
    g_setenv("LOCPATH", ".", true);
    assert_non_null(setlocale(LC_ALL, "tr_TR"));
    g_autofree char *turkish = describe_all(0, &from_options), *half = g_strdup_printf("%g", 0.5);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_string_equal(turkish, plain);
    assert_string_equal(half, "0,5");
}

static char *written_ccr(void)
{
    a2c_result_free(a2c_convert(&files[CONNECTED], "connected.ccl", NULL));
    char *text;
    assert_true(g_file_get_contents("connected.ccr", &text, NULL, NULL));
    assert_int_equal(g_remove("connected.ccr"), 0);
    return text;
}

static void count_error(void *count, xmlError *error G_GNUC_UNUSED)
{
    ++*(int *)count;
}

TEST(libxml2_settings_of_the_host_change_nothing)
{
    g_autofree char *plain = describe_all(0, &from_options), *plain_ccr = written_ccr();
    static int error_count;
    xmlSetStructuredErrorFunc(&error_count, count_error);
    xmlKeepBlanksDefault(0);
    xmlSubstituteEntitiesDefault(1);
    xmlPedanticParserDefault(1);
    xmlDoValidityCheckingDefaultValue = 1;
    xmlTreeIndentString = "\t";
    xmlSaveNoEmptyTags = 1;
    g_autofree char *hosted = describe_all(0, &from_options), *hosted_ccr = written_ccr();
    assert_string_equal(hosted, plain);
    assert_string_equal(hosted_ccr, plain_ccr);
    assert_int_equal(error_count, 0);
    assert_ptr_equal(xmlStructuredError, count_error);
    assert_string_equal(xmlTreeIndentString, "\t");
}

TEST(misuse_is_a_finding)
{
    A2cResult *results[] = {
        a2c_check(&(A2cInput){0}, NULL),
        a2c_check(&files[MODEL], &(A2cOptions){.full_join_keys = A2C_FULL_JOIN_LEFT + 1}),
        a2c_check(&files[MODEL], &(A2cOptions){.files = &(A2cInput){"no bytes"}, .file_count = 1}),
        a2c_diff(&files[MODEL], &(A2cInput){"wrong.ccl"},
                 &(A2cOptions){.update = true, .files = files, .file_count = FILE_COUNT}),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        assert_int_equal(a2c_result_status(results[i]), A2C_FAILED);
        assert_codes(results[i], "usage");
        a2c_result_free(results[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_agree_from_the_first_call),
        cmocka_unit_test(memory_and_files_agree),
        cmocka_unit_test(locale_of_the_host_changes_nothing),
        cmocka_unit_test(libxml2_settings_of_the_host_change_nothing),
        cmocka_unit_test(misuse_is_a_finding),
    };
    g_autofree char *folder = g_dir_make_tmp("aleri2ccl-XXXXXX", NULL);
    if (!folder || chdir(folder) != 0)
        return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_spawn_sync("/", (char *[]){(char[]){"rm"}, (char[]){"-r"}, folder, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    return failures;
}
