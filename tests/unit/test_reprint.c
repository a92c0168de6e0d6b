// Printing and reading are inverses, over the projects that tests/cli/ccl_generator.py has made.
#include "support.h"

#include "ccl/print.h"
#include "ccl/read.h"

static const char *reprint(Context *context, const char *text)
{
    const Project *project =
        ccl_read(context, source_add(context, "project.ccl", text, strlen(text)), &(CclReadOptions){0});
    if (context->diagnostics.count)
        fail_msg("%s, in:\n%s", context->diagnostics.items[0]->message, text);
    Text out = {&context->arena};
    ccl_print(project, &out);
    return text_finish(&out);
}

static void printing_keeps_the_structure_and_settles(void **state)
{
    g_autofree char *all = NULL;
    assert_true(g_file_get_contents(PROJECTS, &all, NULL, NULL));
    g_auto(GStrv) projects = g_strsplit(all, "\f", 0);
    assert_int_equal(g_strv_length(projects), 100);
    for (char **text = projects; *text; text++) {
        const char *printed = reprint(*state, *text), *again = reprint(*state, printed);
        g_autoptr(A2cResult) result = a2c_diff(&(A2cInput){"printed.ccl", printed, strlen(printed)},
                                               &(A2cInput){"project.ccl", *text, strlen(*text)}, NULL);
        assert_codes(result, "");
        assert_string_equal(again, printed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {CONTEXT_TEST(printing_keeps_the_structure_and_settles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
