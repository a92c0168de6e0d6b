// Arenas, arrays, text and names.
#include "support.h"

#include "base/text.h"

static void arena_memory_is_aligned_zeroed_and_separate(void **state)
{
    Arena *arena = &((Context *)*state)->arena;
    static const size_t sizes[] = {1, 7, 8, 4097, 3 << 20, 3};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            char *memory = arena_alloc(arena, sizes[i]);
            assert_int_equal((uintptr_t)memory % ARENA_ALIGNMENT, 0);
            assert_null(memchr(memory, 'x', sizes[i]));
            assert_int_equal(memory[0] | memory[sizes[i] - 1], 0);
            memset(memory, 'x', sizes[i]);
        }
        arena_clear(arena);
    }
}

static void arena_strings_are_terminated(void **state)
{
    Arena *arena = &((Context *)*state)->arena;
    assert_string_equal(arena_string(arena, "123456789", 8), "12345678");
    assert_int_equal(strlen(arena_format(arena, "%100000d", 1)), 100000);
}

static void array_keeps_its_items_as_it_grows(void **state)
{
    Context *context = *state;
    Indexes array = {0};
    for (uint32_t i = 0; i < 1000; i++)
        ARRAY_PUSH(&context->arena, array, i * 3);
    assert_int_equal(array.count, 1000);
    FOR_EACH (item, array)
        assert_int_equal(*item, ARRAY_INDEX(array, item) * 3);
}

static void unshared_array_changes_alone(void **state)
{
    Context *context = *state;
    Indexes original = {0};
    ARRAY_PUSH(&context->arena, original, 1);
    Indexes copy = original;
    ARRAY_UNSHARE(&context->arena, copy);
    copy.items[0]++;
    assert_int_equal(copy.items[0], 2);
    assert_int_equal(original.items[0], 1);
}

static void text_keeps_all_that_is_appended(void **state)
{
    Text text = {.arena = &((Context *)*state)->arena};
    assert_string_equal(text_finish(&text), "");
    for (int i = 0; i < 1000; i++)
        text_append(&text, "abc", 2);
    assert_int_equal(strspn(text_finish(&text), "ab"), 2000);
    assert_int_equal(text.length, 2000);
}

static void names_are_interned_by_exact_spelling(void **state)
{
    Context *context = *state;
    assert_null(name_table_find(&context->names, "price"));
    const Name *price = name_of(context, "price");
    assert_ptr_equal(name_intern(context, "prices", 5), price);
    assert_ptr_equal(name_table_find(&context->names, "price"), price);
    assert_ptr_not_equal(name_of(context, "Price"), price);
}

static void name_map_keeps_the_last_value_of_each_name(void **state)
{
    Context *context = *state;
    NameMap map = {0};
    for (int i = 0; i < 10000; i++) {
        const char *text = arena_format(&context->arena, "n%d", i);
        name_map_set(&context->arena, &map, name_of(context, text), "earlier");
        name_map_set(&context->arena, &map, name_of(context, text), text);
    }
    assert_int_equal(map.count, 10000);
    for (int i = 0; i < 10000; i++) {
        const char *text = arena_format(&context->arena, "n%d", i);
        assert_string_equal(name_map_get(&map, name_of(context, text)), text);
    }
    assert_null(name_map_get(&map, name_of(context, "absent")));
}

static void keywords_are_sorted_and_found_in_any_case(void **state)
{
    for (Keyword keyword = KW_NONE + 1; keyword < KEYWORD_COUNT; keyword++) {
        const char *spelling = keyword_spelling(keyword);
        if (keyword > KW_NONE + 1 && strcmp(keyword_spelling(keyword - 1), spelling) >= 0)
            fail_msg("'%s' is out of order", spelling);
        g_autofree char *upper = g_ascii_strup(spelling, -1);
        assert_int_equal(name_of(*state, spelling)->keyword, keyword);
        assert_int_equal(name_of(*state, upper)->keyword, keyword);
    }
}

static void only_unreserved_identifiers_are_plain(void **state)
{
    assert_true(name_of(*state, "bid_2")->is_plain);
    static const char *const others[] = {"Select", "2nd", "unit-price", "é", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_false(name_of(*state, others[i])->is_plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(arena_memory_is_aligned_zeroed_and_separate),
        CONTEXT_TEST(arena_strings_are_terminated),
        CONTEXT_TEST(array_keeps_its_items_as_it_grows),
        CONTEXT_TEST(unshared_array_changes_alone),
        CONTEXT_TEST(text_keeps_all_that_is_appended),
        CONTEXT_TEST(names_are_interned_by_exact_spelling),
        CONTEXT_TEST(name_map_keeps_the_last_value_of_each_name),
        CONTEXT_TEST(keywords_are_sorted_and_found_in_any_case),
        CONTEXT_TEST(only_unreserved_identifiers_are_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
