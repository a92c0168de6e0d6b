// ESP's table of join keys: four kinds of join by four cardinalities.
#include "support.h"

#include "aleri/aleri.h"
#include "sema/join_key.h"
#include "sema/sema.h"

#define COLUMNS "<Column name='k' datatype='int32' key='true'/><Column name='v' datatype='int32'/>"

static const Select *read_join(Context *context, JoinKind kind, const char *constraints)
{
    const char *text = arena_format(
        &context->arena,
        "<SourceStream id='L'>" COLUMNS "</SourceStream><SourceStream id='R'>" COLUMNS "</SourceStream>"
        "<JoinStream id='J' istream='L R'><Join type='inner' table1='L' table2='R' constraints='%s'/>"
        "<ColumnExpression name='k' key='true'>L.k</ColumnExpression></JoinStream>",
        constraints);
    aleri_init();
    Project *model = aleri_read(context, "model.xml", (Bytes){text, strlen(text)}, NULL);
    sema_resolve(context, model);
    assert_int_equal(context->diagnostics.count, 0);
    Select *select = as_element(ARRAY_LAST(model->definitions))->selects.items;
    select->joins.items[0].kind = kind;
    return select;
}

// `keys` lists the legal keys, each in brackets, and is empty where ESP refuses the join.
static void assert_cell(Context *context, JoinKind kind, const char *cardinality, const char *keys)
{
    const char *constraints =
        arena_format(&context->arena, "%s=%s", g_str_has_prefix(cardinality, "one") ? "k" : "v",
                     g_str_has_suffix(cardinality, "one") ? "k" : "v");
    const Select *select = read_join(context, kind, constraints);
    const JoinStep *step = join_analyze(&context->arena, select);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (key, step->keys) {
        FOR_EACH (part, *key)
            g_string_append_printf(found, "%s%s", part == key->items ? "[" : ", ",
                                   key_part_describe(&context->arena, select, part));
        g_string_append_c(found, ']');
    }
    assert_string_equal(join_cardinality(step), cardinality);
    assert_string_equal(found->str, keys);
    assert_int_equal(join_report_refusal(context, select, step), !*keys);
    if (!*keys)
        assert_contains(take_finding(context, DIAG_JOIN_CARDINALITY)->message, cardinality);
}

static void inner_join_takes_the_keys_of_its_many_sides(void **state)
{
    // The first of the three may take each of its columns from either side.
    assert_cell(*state, JOIN_INNER, "one-to-one", "[L.k][L.k][R.k]");
    assert_cell(*state, JOIN_INNER, "one-to-many", "[R.k]");
    assert_cell(*state, JOIN_INNER, "many-to-one", "[L.k]");
    assert_cell(*state, JOIN_INNER, "many-to-many", "[L.k, R.k]");
}

static void left_join_takes_the_left_key(void **state)
{
    assert_cell(*state, JOIN_LEFT, "one-to-one", "[L.k]");
    assert_cell(*state, JOIN_LEFT, "one-to-many", "");
    assert_cell(*state, JOIN_LEFT, "many-to-one", "[L.k]");
    assert_cell(*state, JOIN_LEFT, "many-to-many", "");
}

static void right_join_takes_the_right_key(void **state)
{
    assert_cell(*state, JOIN_RIGHT, "one-to-one", "[R.k]");
    assert_cell(*state, JOIN_RIGHT, "one-to-many", "[R.k]");
    assert_cell(*state, JOIN_RIGHT, "many-to-one", "");
    assert_cell(*state, JOIN_RIGHT, "many-to-many", "");
}

static void full_join_must_be_one_to_one(void **state)
{
    assert_cell(*state, JOIN_FULL, "one-to-one", "[firstnonnull(L.k, R.k)]");
    assert_cell(*state, JOIN_FULL, "one-to-many", "");
    assert_cell(*state, JOIN_FULL, "many-to-one", "");
    assert_cell(*state, JOIN_FULL, "many-to-many", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(inner_join_takes_the_keys_of_its_many_sides),
        CONTEXT_TEST(left_join_takes_the_left_key),
        CONTEXT_TEST(right_join_takes_the_right_key),
        CONTEXT_TEST(full_join_must_be_one_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
