// The table of built-ins, and the signatures in it.
#include "support.h"

#include "ir/builtin.h"
#include "sema/signature.h"

TEST(every_signature_parses_to_its_written_parameters)
{
    for (BuiltinId id = 0; id < BUILTIN_COUNT; id++) {
        const char *text = builtin_get(id)->signature;
        uint32_t written = !g_str_has_suffix(text, "()");
        for (const char *c = text; *c; c++)
            written += *c == ',';
        const Signature signature = signature_parse(text);
        assert_int_equal(signature.count, written);
        assert_int_equal(signature.repeated > 0, g_str_has_suffix(text, "...)"));
        for (uint32_t i = 0; i < signature.count; i++)
            if (signature.parameters[i].form >= FORM_FIRST)
                fail_msg("%s has a result's word as a parameter", text);
    }
}

TEST(rows_of_one_name_differ_in_their_number_of_arguments)
{
    for (BuiltinId a = 0; a < BUILTIN_COUNT; a++) {
        for (BuiltinId b = 0; b < BUILTIN_COUNT; b++) {
            const Builtin *first = builtin_get(a), *second = builtin_get(b);
            if (a == b || !builtin_is_named(second, first->name))
                continue;
            const Signature one = signature_parse(first->signature),
                            other = signature_parse(second->signature);
            for (uint32_t count = 0; count <= MOST_PARAMETERS; count++)
                if (signature_takes(&one, count) && signature_takes(&other, count))
                    fail_msg("two rows take %s() with %u arguments", first->name, count);
        }
    }
}

TEST(optional_and_repeated_parameters_set_the_number_of_arguments)
{
    static const struct {
        const char *text, *takes; // a letter for each number from 0
    } cases[] = {{"float()", "ynnnnn"},
                 {"N(N, integer?)", "nyynnn"},
                 {"V(V...)", "nyyyyy"},
                 {"row(stream, field, any...)", "nnnyny"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Signature signature = signature_parse(cases[i].text);
        for (uint32_t count = 0; cases[i].takes[count]; count++)
            assert_int_equal(signature_takes(&signature, count), cases[i].takes[count] == 'y');
    }
}

TEST(names_match_whole_and_in_any_case)
{
    const Builtin *ceil = builtin_get(FN_CEIL);
    assert_true(builtin_is_named(ceil, "CEIL"));
    assert_true(builtin_is_named(ceil, "ceiling"));
    assert_false(builtin_is_named(ceil, "ceili"));
    assert_false(builtin_is_named(ceil, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_signature_parses_to_its_written_parameters),
        cmocka_unit_test(rows_of_one_name_differ_in_their_number_of_arguments),
        cmocka_unit_test(optional_and_repeated_parameters_set_the_number_of_arguments),
        cmocka_unit_test(names_match_whole_and_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
