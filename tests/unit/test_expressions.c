// Aleri expressions, parsed and then printed as CCL.
#include "support.h"

#include "base/limits.h"
#include "base/source.h"
#include "ccl/printer.h"
#include "splash/parser.h"

static Project project_of(Dialect dialect)
{
    return (Project){.dialect = dialect, .money = type_basic(TYPE_MONEY)};
}

static const Expr *parse(Context *context, const char *text)
{
    const Project model = project_of(DIALECT_ALERI);
    const Anchor anchor = {0, source_add(context, "code", text, strlen(text))->start};
    Parser parser;
    parser_init(&parser, context, &model, (Code){text, &anchor, 1});
    return parse_whole_expression(&parser);
}

static const char *reprint(Context *context, const char *text)
{
    const Project project = project_of(DIALECT_CCL);
    Text out = {.arena = &context->arena};
    print_expr(&(Printer){.out = &out, .project = &project}, parse(context, text));
    return text_finish(&out);
}

static void assert_prints(Context *context, const char *text, const char *expected)
{
    assert_string_equal(reprint(context, text), expected);
    assert_int_equal(context->diagnostics.count, 0);
}

static void tighter_operators_lie_deeper(void **state)
{
    static const Operator loosest_first[] = {OP_OR, OP_AND, OP_LESS, OP_ADD, OP_MULTIPLY, OP_POWER};
    const Expr *falling = parse(*state, "a or b and c < d + e * f ^ g");
    const Expr *rising = parse(*state, "a ^ b * c + d < e and f or g");
    for (size_t i = 0; i < G_N_ELEMENTS(loosest_first); i++) {
        assert_int_equal(falling->op, loosest_first[i]);
        assert_int_equal(rising->op, loosest_first[i]);
        falling = falling->operands[1];
        rising = rising->operands[0];
    }
}

static void equal_operators_group_to_the_left(void **state)
{
    assert_int_equal(parse(*state, "a - b + c")->operands[0]->op, OP_SUBTRACT);
    assert_int_equal(parse(*state, "a / b * c")->operands[0]->op, OP_DIVIDE);
}

static void grouping_survives_printing(void **state)
{
    assert_prints(*state, "a-(b-c)", "a - (b - c)");
    assert_prints(*state, "(a+b)*c", "(a + b) * c");
    assert_prints(*state, "(a or b) and c!=d", "(a OR b) AND c <> d");
    assert_prints(*state, "- -a", "-(-a)");
}

static void doubtful_precedence_gets_parentheses_and_a_warning(void **state)
{
    static const char *const cases[][2] = {
        {"-a^b", "(-a) ^ b"}, {"a^b^c", "a ^ (b ^ c)"}, {"not a = b", "NOT (a = b)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_string_equal(reprint(*state, cases[i][0]), cases[i][1]);
        take_finding(*state, DIAG_PRECEDENCE);
        assert_prints(*state, cases[i][1], cases[i][1]);
    }
}

static void numbers_keep_their_type_and_value(void **state)
{
    assert_prints(*state, "2147483647", "2147483647");
    assert_prints(*state, "2147483648", "2147483648L");
    assert_prints(*state, "9223372036854775807", "9223372036854775807L");
    assert_prints(*state, "1.", "1.0");
    assert_prints(*state, "1e-3", "1.0e-3");
    assert_prints(*state, "1.50D", "1.50d");
    assert_int_equal(parse(*state, "1.5d")->literal.integer, 15000);
}

static void strings_keep_their_text(void **state)
{
    assert_string_equal(parse(*state, "'a\\n\\'b''c\\\\'")->literal.string, "a\n'b'c\\");
    assert_prints(*state, "'it''s'", "'it\\'s'");
    assert_prints(*state, "'/* é */'", "'/* é */'");
}

static void faulty_code_gets_one_error_at_its_place(void **state)
{
    static const struct {
        const char *text;
        uint32_t column;
    } cases[] = {{"", 1},
                 {"a +", 4},
                 {"a b c", 3},
                 {"f(a,,)", 5},
                 {"a + 'b", 5},
                 {"a /* b", 3},
                 {"1 + 9223372036854775808", 5},
                 {"1e999", 1},
                 {"12ab", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(parse(*state, cases[i].text)->kind, EXPR_UNREAD);
        assert_int_equal(source_locate(*state, take_finding(*state, DIAG_SYNTAX)->pos).column,
                         cases[i].column);
    }
}

static const char *repeat(Context *context, const char *part, int times)
{
    Text text = {.arena = &context->arena};
    for (int i = 0; i < times; i++)
        text_append(&text, part, strlen(part));
    return text_finish(&text);
}

static void nesting_is_limited(void **state)
{
    Context *context = *state;
    static const char *const forms[][2] = {
        {"(", ")"}, {"f(", ")"}, {"not ", ""}, {"- ", ""}, {"case when ", " then 1 end"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *open = forms[i][0], *close = forms[i][1];
        parse(context, arena_format(&context->arena, "%sa%s", repeat(context, open, LIMIT_NESTING / 2),
                                    repeat(context, close, LIMIT_NESTING / 2)));
        assert_int_equal(context->diagnostics.count, 0);
        parse(context, repeat(context, open, 100000));
        take_finding(context, DIAG_LIMIT);
    }
}

static void sum_of_100000_terms_converts_in_full(void **state)
{
    g_autofree char *model =
        g_strconcat("<SourceStream id='A'><Column name='k' datatype='int32' key='true'/></SourceStream>"
                    "<FilterStream id='B' istream='A'><FilterExpression>0 = A.k",
                    repeat(*state, " + A.k", 99999), "</FilterExpression></FilterStream>", NULL);
    g_autoptr(A2cResult) result = convert_text(model, NULL);
    assert_codes(result, "");
    int signs = 0;
    for (const char *c = a2c_result_text(result, NULL); *c; c++)
        signs += *c == '+';
    assert_int_equal(signs, 99999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(tighter_operators_lie_deeper),
        CONTEXT_TEST(equal_operators_group_to_the_left),
        CONTEXT_TEST(grouping_survives_printing),
        CONTEXT_TEST(doubtful_precedence_gets_parentheses_and_a_warning),
        CONTEXT_TEST(numbers_keep_their_type_and_value),
        CONTEXT_TEST(strings_keep_their_text),
        CONTEXT_TEST(faulty_code_gets_one_error_at_its_place),
        CONTEXT_TEST(nesting_is_limited),
        CONTEXT_TEST(sum_of_100000_terms_converts_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
