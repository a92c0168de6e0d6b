// Hiding passwords.
#include "support.h"

#include "base/secret.h"

static void assert_hidden_as(const char *text, const char *expected)
{
    g_autofree char *copy = g_strdup(text);
    assert_int_equal(secret_hide(copy), strcmp(text, expected) != 0);
    assert_string_equal(copy, expected);
}

TEST(assigned_values_are_hidden)
{
    assert_hidden_as("user=\"me\" dbPassword=\"a b\" port=\"1\"",
                     "user=\"me\" dbPassword=\"***\" port=\"1\"");
    assert_hidden_as("UID=me;PWD=abc;DB=x", "UID=me;PWD=***;DB=x");
    assert_hidden_as("secret := 'a\\'b';", "secret := '****';");
    assert_hidden_as("pass: abc", "pass: ***");
}

TEST(parameters_are_hidden_in_every_form)
{
    assert_hidden_as("<P name=\"password\" value=\"a>b\"/>", "<P name=\"password\" value=\"***\"/>");
    assert_hidden_as("<P value='abc' name='password'/>", "<P value='***' name='password'/>");
    assert_hidden_as("<P name=\"password\">abc</P>", "<P name=\"password\">***</P>");
}

TEST(password_in_an_address_is_hidden)
{
    assert_hidden_as("db://me:a@b@host:1/x", "db://me:***@host:1/x");
}

TEST(unclosed_value_is_hidden_to_the_end_and_keeps_its_lines)
{
    assert_hidden_as("password=\"ab\ncd", "password=\"**\n**");
}

TEST(other_text_is_left_alone)
{
    static const char *const texts[] = {"passenger=1", "db://host:1/x", "Ask for the password.", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_hidden_as(texts[i], texts[i]);
}

TEST(conversion_shows_no_password)
{
    g_autoptr(A2cResult) result = convert_text("<Store id='M' kind='memory'/><!-- password=hunter2 -->\n"
                                               "<Feed password='hunter2'/>",
                                               NULL);
    assert_codes(result, "unknown-element");
    size_t count;
    assert_contains(a2c_result_diagnostics(result, &count)->excerpt, "password='*******'");
    assert_null(strstr(a2c_result_text(result, NULL), "hunter2"));
}

// At some distances, the text that the first quotation has searched ends inside the telling word.
TEST(quotation_after_a_clean_one_hides_its_secret)
{
    for (size_t distance = 4080; distance < 4110; distance++) {
        g_autofree char *padding = g_strnfill(distance, ' ');
        g_autofree char *text = g_strconcat(padding, "credential=abc", NULL);
        CleanStretch known = {0};
        g_free(secret_quote(text, text, text + 1, &known));
        g_autofree char *quotation = secret_quote(text, text + distance, text + strlen(text), &known);
        assert_string_equal(quotation, "credential=***");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assigned_values_are_hidden),
        cmocka_unit_test(parameters_are_hidden_in_every_form),
        cmocka_unit_test(password_in_an_address_is_hidden),
        cmocka_unit_test(unclosed_value_is_hidden_to_the_end_and_keeps_its_lines),
        cmocka_unit_test(other_text_is_left_alone),
        cmocka_unit_test(conversion_shows_no_password),
        cmocka_unit_test(quotation_after_a_clean_one_hides_its_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
