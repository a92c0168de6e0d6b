// "Did you mean".
#include "support.h"

#include "base/suggest.h"

static const char *nearest(Context *context, const char *unknown)
{
    static const char *const known[] = {"id", "price", "quantities", "quantity"};
    Suggestion suggestion = suggestion_for(context, unknown);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        suggestion_consider(&suggestion, known[i]);
    return suggestion.best ? suggestion.best : "";
}

static void one_slip_is_forgiven(void **state)
{
    static const char *const slips[] = {"pirce", "prce", "pricee", "prize", "PRICE"};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_string_equal(nearest(*state, slips[i]), "price");
}

static void nearest_name_wins(void **state)
{
    assert_string_equal(nearest(*state, "quantitys"), "quantity");
}

static void distant_and_identical_names_are_not_offered(void **state)
{
    assert_string_equal(nearest(*state, "volume"), "");
    assert_string_equal(nearest(*state, "if"), "");
    assert_string_equal(nearest(*state, "price"), "");
}

static void effort_is_bounded(void **state)
{
    Suggestion suggestion = suggestion_for(*state, "price");
    int offers = 0;
    while (offers < 10000000 && suggestion_consider(&suggestion, "x"))
        offers++;
    assert_in_range(offers, 1000, 1000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(one_slip_is_forgiven),
        CONTEXT_TEST(nearest_name_wins),
        CONTEXT_TEST(distant_and_identical_names_are_not_offered),
        CONTEXT_TEST(effort_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
