// Decoding, and the way from a position to a line and a column.
#include "support.h"

#include "base/source.h"

#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

static void assert_place(Context *context, Pos pos, uint32_t line, uint32_t column)
{
    const Location location = source_locate(context, pos);
    assert_int_equal(location.line, line);
    assert_int_equal(location.column, column);
}

static void every_kind_of_line_end_counts_once(void **state)
{
    const Pos start = source_decode(*state, "f", BYTES("a\nb\r\nc\rd"), NULL)->start;
    assert_place(*state, start, 1, 1);
    assert_place(*state, start + 2, 2, 1);
    assert_place(*state, start + 5, 3, 1);
    assert_place(*state, start + 8, 4, 2);
}

static void columns_count_characters_in_any_order_of_asking(void **state)
{
    const Pos start = source_decode(*state, "f", BYTES("é€xy"), NULL)->start;
    assert_place(*state, start + 5, 1, 3);
    assert_place(*state, start + 6, 1, 4);
    assert_place(*state, start + 2, 1, 2);
}

static void positions_know_their_file(void **state)
{
    const SourceFile *first = source_add(*state, "a", "one", 3), *second = source_add(*state, "b", "two", 3);
    assert_null(source_locate(*state, 0).file);
    assert_ptr_equal(source_locate(*state, first->start + first->length).file, first);
    assert_ptr_equal(source_locate(*state, second->start).file, second);
    assert_string_equal(source_text_at(*state, second->start + 1), "wo");
}

static void byte_order_mark_wins_over_the_named_encoding(void **state)
{
    assert_string_equal(source_decode(*state, "f", BYTES("\x80"), "WINDOWS-1252")->text, "€");
    assert_string_equal(source_decode(*state, "f", BYTES("\xEF\xBB\xBF€"), "WINDOWS-1252")->text, "€");
    assert_string_equal(source_decode(*state, "f", BYTES("\xFF\xFE\xAC\x20"), "WINDOWS-1252")->text, "€");
    assert_string_equal(source_decode(*state, "f", BYTES("\xFE\xFF\x20\xAC"), NULL)->text, "€");
}

static void bad_bytes_are_reported_where_they_are(void **state)
{
    assert_null(source_decode(*state, "f", BYTES("a\nbc\xFC"), NULL));
    assert_place(*state, take_finding(*state, DIAG_ENCODING)->pos, 2, 3);
    assert_null(source_decode(*state, "f", BYTES("a\0b"), NULL));
    assert_place(*state, take_finding(*state, DIAG_ENCODING)->pos, 1, 2);
    assert_null(source_decode(*state, "f", BYTES("\xFF\xFEx\0y"), NULL));
    assert_place(*state, take_finding(*state, DIAG_ENCODING)->pos, 1, 2);
}

static void unknown_encoding_is_named(void **state)
{
    assert_null(source_decode(*state, "f", BYTES("a"), "MORSE"));
    assert_contains(take_finding(*state, DIAG_ENCODING)->message, "'MORSE'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_kind_of_line_end_counts_once),
        CONTEXT_TEST(columns_count_characters_in_any_order_of_asking),
        CONTEXT_TEST(positions_know_their_file),
        CONTEXT_TEST(byte_order_mark_wins_over_the_named_encoding),
        CONTEXT_TEST(bad_bytes_are_reported_where_they_are),
        CONTEXT_TEST(unknown_encoding_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
