// Operators and built-in functions at run time. Most cases are lines of functions.txt.
#include "support.h"

#include "interp/functions.h"
#include "interp/value_text.h"
#include "query/snippet.h"

#include <glib/gstdio.h>

// What is printed, or `! ` and the first error.
static char *outcome_of(const char *expression)
{
    g_autoptr(A2cResult) result = a2c_eval(&(A2cInput){"case", expression, strlen(expression)}, NULL);
    size_t count;
    const A2cDiagnostic *diagnostics = a2c_result_diagnostics(result, &count);
    for (size_t i = 0; i < count; i++)
        if (diagnostics[i].severity == A2C_ERROR)
            return g_strconcat("! ", diagnostics[i].message, NULL);
    return g_strchomp(g_strdup(a2c_result_text(result, &count)));
}

static bool agrees(const char *expression, const char *outcome, const char *expected)
{
    if (*expected == '!' ? *outcome == '!' && strstr(outcome, expected + 2) : strcmp(outcome, expected) == 0)
        return true;
    print_error("%s -> %s, not %s\n", expression, outcome, expected);
    return false;
}

TEST(every_listed_expression_gives_its_result_whatever_the_local_zone)
{
    g_setenv("TZ", "Pacific/Chatham", true);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(CASES, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    unsigned cases = 0, failures = 0;
    for (char **line = lines; *line; line++) {
        if (**line == '#' || !**line)
            continue;
        g_auto(GStrv) sides = g_strsplit(*line, " -> ", 2);
        assert_non_null(sides[1]);
        g_autofree char *outcome = outcome_of(sides[0]);
        failures += !agrees(sides[0], outcome, sides[1]);
        cases++;
    }
    assert_true(cases > 0);
    assert_int_equal(failures, 0);
}

TEST(only_functions_that_reach_outside_lack_an_evaluator)
{
    for (BuiltinId id = 0; id < BUILTIN_COUNT; id++) {
        const bool reaches_outside = id == FN_FOREIGN || id == FN_FOREIGN_JAVA || id == FN_GET_DATA ||
                                     id == FN_RECORD_DATA_TO_STRING || id == FN_RECORD_DATA_TO_RECORD;
        // setOpcode changes a variable, and is compiled as an assignment is.
        if (builtin_get(id)->role != BUILTIN_AGGREGATE && id != FN_SET_OPCODE &&
            (function_row(id) == NULL) != reaches_outside)
            fail_msg("%s() %s an evaluator", builtin_get(id)->name, reaches_outside ? "has" : "lacks");
    }
}

// As outcome_of, in a sandbox of the test's own.
static const char *outcome_in(Sandbox *sandbox, const char *expression)
{
    Context *context = sandbox->context;
    Parser parser;
    snippet_parser_init(&parser, context, source_add(context, "case", expression, strlen(expression)), NULL);
    Value value;
    if (!snippet_evaluate(sandbox, &parser, &value))
        return arena_format(&context->arena, "! %s", ARRAY_LAST(context->diagnostics)->message);
    g_autoptr(GString) text = g_string_new(NULL);
    value_append_text(text, value);
    return arena_string(&context->arena, text->str, text->len);
}

// No expression on its own can make a record that has been stored.
static void a_stored_row_gives_its_id_and_time(void **state)
{
    static const struct {
        BuiltinId id;
        TypeKind kind;
        int64_t expected;
    } cases[] = {{FN_GETROWID, TYPE_LONG, 7},
                 {FN_GETROWTIME, TYPE_DATE, 2},
                 {FN_GETBIGROWTIME, TYPE_BIGDATETIME, 2500000}};
    Sandbox sandbox;
    sandbox_init(&sandbox, *state, (Surroundings){0});
    RecordPool pool = {&sandbox.machine.arena, .has_stamps = true};
    const Value row = machine_adopt(&sandbox.machine, value_of_record(record_new(&pool)));
    record_set_stamp(row.record, (Stamp){.id = 7, .time = 2500000});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Expr call = {.type = type_basic(cases[i].kind), .builtin = builtin_get(cases[i].id)};
        const Value result = function_row(cases[i].id)->evaluator(&(Call){&sandbox.machine, &call, &row, 1});
        assert_true(value_same(result, value_of(cases[i].kind, cases[i].expected)));
    }
    sandbox_finish(&sandbox);
}

static const char *first_random(Context *context, uint64_t seed, uint32_t identity, uint64_t event,
                                bool has_past)
{
    Sandbox sandbox;
    sandbox_init(&sandbox, context, (Surroundings){.seed = seed});
    sandbox.actor.identity = identity;
    if (has_past)
        outcome_in(&sandbox, "random()");
    sandbox.machine.event = event;
    const char *number = outcome_in(&sandbox, "random()");
    sandbox_finish(&sandbox);
    return number;
}

static void random_depends_on_the_seed_the_element_and_the_event_alone(void **state)
{
    const char *number = first_random(*state, 1, 2, 3, false);
    assert_string_equal(number, first_random(*state, 1, 2, 3, true));
    assert_string_not_equal(number, first_random(*state, 9, 2, 3, false));
    assert_string_not_equal(number, first_random(*state, 1, 9, 3, false));
    assert_string_not_equal(number, first_random(*state, 1, 2, 9, false));
}

static void calendars_give_weekends_and_holidays_or_name_their_bad_line(void **state)
{
    static const char *const christmas = "# A Friday\r\nholiday 2010-12-24\r\n\r\n",
                             *const gulf = "weekendStart 4\nweekendEnd 5",
                             *const wrapped = "weekendStart 6\nweekendEnd 0";
    const struct {
        const char *file, *expression, *expected;
    } cases[] = {
        {christmas, "business('c', undate('2010-12-23 09:30:00'), 1)", "2010-12-27T09:30:00"},
        {christmas, "business('c', undate('2010-12-26'), -2)", "2010-12-22T00:00:00"},
        {christmas, "business('c', undate('2010-12-23'), 0)", ""},
        {christmas, "business('c', undate('9999-12-31'), 1)", "! years 1 to 9999"},
        {christmas, "businessDay('c', undate('2010-12-23'))", "1"},
        {christmas, "businessDay('c', undate('2010-12-24 23:59:59'))", "0"},
        {christmas, "weekendDay('c', undate('2010-12-24'))", "0"},
        {christmas, "weekendDay('c', undate('1969-12-28'))", "1"},
        {christmas, "weekendDay(lower('D'), undate('2010-12-24'))", "! calendar 'd'"},
        {gulf, "business('c', undate('2010-12-23'), 1)", "2010-12-26T00:00:00"},
        {wrapped, "business('c', undate('2010-12-25'), 1)", "2010-12-28T00:00:00"},
        {"weekendStart 0", "business('c', undate('2010-12-25'), 1)", "! steps"},
        {"\nholiday 2010-02-30", "businessDay('c', now())", "! line 2 of the calendar"},
        {"weekendEnd 7", "businessDay('c', now())", "! line 1 of the calendar"},
        {"\n\n2010-12-24", "businessDay('c', now())", "! line 3 of the calendar"},
    };
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *path = g_build_filename(folder, "c", NULL),
                    *named = g_strconcat("c=", path, NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        assert_true(
            g_file_set_contents_full(path, cases[i / 2].file, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        Sandbox sandbox;
        sandbox_init(&sandbox, *state,
                     (Surroundings){.calendars = (const char *[]){i % 2 ? path : named, NULL}});
        const char *outcome = outcome_in(&sandbox, cases[i / 2].expression);
        sandbox_finish(&sandbox);
        g_remove(path);
        assert_true(agrees(cases[i / 2].expression, outcome, cases[i / 2].expected));
    }
    g_rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_expression_gives_its_result_whatever_the_local_zone),
        cmocka_unit_test(only_functions_that_reach_outside_lack_an_evaluator),
        CONTEXT_TEST(a_stored_row_gives_its_id_and_time),
        CONTEXT_TEST(random_depends_on_the_seed_the_element_and_the_event_alone),
        CONTEXT_TEST(calendars_give_weekends_and_holidays_or_name_their_bad_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
