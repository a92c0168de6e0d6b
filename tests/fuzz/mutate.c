// Most changes to single bytes end at the first syntax check. These mutations mostly leave a text
// well-formed.
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t length, const uint8_t *other,
                                 size_t other_length, uint8_t *out, size_t room, unsigned seed);

enum { ATTEMPTS = 50, LONGEST_CONTEXT = 6 };

static size_t below(unsigned *seed, size_t end)
{
    return (size_t)rand_r(seed) % end;
}

// Replaces what lies between some bytes and a delimiter by what the donor has between the same.
static bool graft(GString *text, const GString *donor, unsigned *seed)
{
    static const char delimiters[] = "\"\"<<,;() \n";
    const size_t context = 1 + below(seed, LONGEST_CONTEXT);
    if (text->len <= context || !donor->len)
        return false;
    const char delimiter = delimiters[below(seed, strlen(delimiters))];
    const char *start = text->str + context + below(seed, text->len - context);
    const size_t skipped = below(seed, donor->len);
    const char *match = memmem(donor->str + skipped, donor->len - skipped, start - context, context);
    if (!match || g_ascii_isalnum(start[-1]))
        return false;
    const size_t old = strchrnul(start, delimiter) - start,
                 new = strchrnul(match + context, delimiter) - match - context;
    if (old == new &&memcmp(start, match + context, old) == 0)
        return false;
    const gssize position = start - text->str;
    g_string_insert_len(g_string_erase(text, position, (gssize)old), position, match + context, (gssize) new);
    return true;
}

// Replaces a number, a column or a quoted text by an awkward value.
static bool put_extreme(GString *text, unsigned *seed)
{
    static const char *const extremes[] = {"0",
                                           "-1",
                                           "64",
                                           "2147483647",
                                           "(-2147483647-1)",
                                           "9223372036854775807",
                                           "(-9223372036854775807-1)",
                                           "1e308",
                                           "1e-320",
                                           "0.5",
                                           "922337203685477.5807d",
                                           "null",
                                           "''",
                                           "'%'",
                                           "'\xc3\xa9'",
                                           "now()",
                                           "(1=1)"};
    static const char word[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.'";
    const size_t position = below(seed, text->len + 1);
    const char *start = text->str + position;
    const size_t length = strspn(start, word);
    if ((position && strchr(word, start[-1])) || strcspn(start, G_CSET_DIGITS ".'") >= length)
        return false;
    g_string_insert(g_string_erase(text, (gssize)position, (gssize)length), (gssize)position,
                    extremes[below(seed, G_N_ELEMENTS(extremes))]);
    return true;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t length, const uint8_t *other,
                                 size_t other_length, uint8_t *out, size_t room, unsigned seed)
{
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)length);
    g_autoptr(GString) donor = g_string_new_len((const char *)other, (gssize)other_length);
    const bool grafts = below(&seed, 4);
    for (unsigned i = 0; i < ATTEMPTS; i++)
        if (grafts ? graft(text, donor, &seed) : put_extreme(text, &seed))
            break;
    memcpy(out, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed)
{
    return below(&seed, 2) ? LLVMFuzzerMutate(bytes, length, room)
                           : LLVMFuzzerCustomCrossOver(bytes, length, bytes, length, bytes, room, seed);
}
