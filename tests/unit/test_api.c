// The public API, on models in memory.
#include "support.h"

#define SOURCE(id) "<SourceStream id='" id "'><Column name='k' datatype='int32' key='true'/></SourceStream>\n"

static const char full_join[] = SOURCE("L") SOURCE(
    "R") "<JoinStream id='J' istream='L R'><Join type='fullouter' table1='L' table2='R' constraints='k=k'/>\n"
         "<ColumnExpression name='k' key='true'>L.k</ColumnExpression></JoinStream>";

TEST(input_ends_at_its_length)
{
    const A2cInput input = {.bytes = full_join, .length = strlen(SOURCE("L"))};
    g_autoptr(A2cResult) result = a2c_convert(&input, NULL, NULL);
    size_t length;
    const char *text = a2c_result_text(result, &length);
    assert_int_equal(a2c_result_status(result), A2C_OK);
    assert_string_equal(text, "CREATE INPUT WINDOW L\n    SCHEMA (k INTEGER)\n    PRIMARY KEY (k);\n");
    assert_int_equal(length, strlen(text));
}

TEST(diagnostic_gives_its_place_and_outlives_the_input)
{
    char *model = g_strdup(SOURCE("Bids") "<CopyStream id='C' istream='Bid'/>");
    g_autoptr(A2cResult) result = convert_text(model, NULL);
    g_free(model);
    assert_int_equal(a2c_result_status(result), A2C_FINDINGS);
    assert_codes(result, "unknown-stream");
    size_t count;
    const A2cDiagnostic *error = a2c_result_diagnostics(result, &count);
    assert_int_equal(error->severity, A2C_ERROR);
    assert_string_equal(error->path, "model.xml");
    assert_string_equal(error->element, "C");
    assert_string_equal(error->help, "Did you mean 'Bids'?");
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 29);
    assert_string_equal(error->excerpt + error->excerpt_column - 1, "Bid'/>");
    assert_contains(a2c_result_text(result, NULL), "\nTODO(unknown-stream): ");
}

TEST(failed_job_has_no_text)
{
    g_autoptr(A2cResult) result = convert_text(SOURCE("L") "<Store", NULL);
    assert_int_equal(a2c_result_status(result), A2C_FAILED);
    assert_codes(result, "xml");
    assert_string_equal(a2c_result_text(result, NULL), "");
}

TEST(option_chooses_the_key_of_a_full_join)
{
    static const char *const expected[][2] = {
        [A2C_FULL_JOIN_BOTH] = {"full-join-key", "firstnonnull(L.k, R.k) AS k"},
        [A2C_FULL_JOIN_WRITTEN] = {"one-sided-key", "firstnonnull(L.k) AS k"},
        [A2C_FULL_JOIN_LEFT] = {"join-narrowed", "LEFT JOIN R"},
    };
    for (A2cFullJoinKeys keys = 0; keys < G_N_ELEMENTS(expected); keys++) {
        g_autoptr(A2cResult) result = convert_text(full_join, &(A2cOptions){.full_join_keys = keys});
        assert_int_equal(a2c_result_status(result), A2C_OK);
        assert_codes(result, expected[keys][0]);
        assert_contains(a2c_result_text(result, NULL), expected[keys][1]);
    }
}

static A2cStatus strict_status(const char *allowance)
{
    const char *const allow[] = {allowance, NULL};
    g_autoptr(A2cResult) result = convert_text(full_join, &(A2cOptions){.strict = true, .allow = allow});
    return a2c_result_status(result);
}

TEST(strict_fails_on_a_warning_unless_it_is_allowed)
{
    assert_int_equal(strict_status(NULL), A2C_FINDINGS);
    assert_int_equal(strict_status("full-join-key"), A2C_OK);
    assert_int_equal(strict_status("full-join-key:J"), A2C_OK);
    assert_int_equal(strict_status("full-join-key:L"), A2C_FINDINGS);
    assert_int_equal(strict_status("xml"), A2C_FAILED);
}

static void *convert_full_join(void *unused G_GNUC_UNUSED)
{
    return convert_text(full_join, NULL);
}

TEST(jobs_on_threads_give_the_same_text)
{
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, convert_full_join, NULL);
    g_autoptr(A2cResult) expected = convert_text(full_join, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(A2cResult) result = g_thread_join(threads[i]);
        assert_string_equal(a2c_result_text(result, NULL), a2c_result_text(expected, NULL));
    }
}

TEST(every_code_is_unique_and_explained)
{
    size_t index = 0;
    for (A2cCodeInfo info; a2c_code_info(index, &info); index++) {
        assert_int_equal(diagnostic_find(info.code), index);
        assert_true(*info.explanation && *info.help);
    }
    assert_int_equal(index, DIAGNOSTIC_COUNT);
}

static void overrides_and_reasons_come_from_memory(void **state G_GNUC_UNUSED)
{
    static const char xml[] = "<Store id='Main' kind='memory'/>", ccl[] = "create memory store Main;";
    const A2cInput overrides = {"fixes", ccl, sizeof ccl - 1};
    const A2cOptions options = {.allowances = &(A2cAllowance){"override-unconfirmed:Main", "seen"},
                                .allowance_count = 1};
    A2cResult *result = a2c_convert(&(A2cInput){"model", xml, sizeof xml - 1, &overrides}, NULL, &options);
    assert_int_equal(a2c_result_status(result), A2C_OK);
    assert_string_equal(a2c_result_text(result, NULL), "create memory store Main;\n");
    size_t count;
    const A2cDiagnostic *allowed = a2c_result_allowed(result, &count);
    assert_int_equal(count, 1);
    assert_string_equal(allowed->path, "fixes");
    assert_string_equal(allowed->reason, "seen");
    a2c_result_free(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_ends_at_its_length),
        cmocka_unit_test(diagnostic_gives_its_place_and_outlives_the_input),
        cmocka_unit_test(failed_job_has_no_text),
        cmocka_unit_test(option_chooses_the_key_of_a_full_join),
        cmocka_unit_test(strict_fails_on_a_warning_unless_it_is_allowed),
        cmocka_unit_test(overrides_and_reasons_come_from_memory),
        cmocka_unit_test(jobs_on_threads_give_the_same_text),
        cmocka_unit_test(every_code_is_unique_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
