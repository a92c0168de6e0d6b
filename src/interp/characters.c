#include "interp/characters.h"

static const char *after_character(const char *start, const char *end)
{
    do
        start++;
    while (start < end && (*start & 0xC0) == 0x80);
    return start;
}

size_t characters_count(Characters text)
{
    size_t count = 0;
    for (; text.start < text.end; count++)
        text.start = after_character(text.start, text.end);
    return count;
}

Characters characters_skip(Characters text, size_t count)
{
    for (; count && text.start < text.end; count--)
        text.start = after_character(text.start, text.end);
    return text;
}

// On a mismatch only the last `%` takes more.
bool characters_are_like(Machine *machine, Pos pos, Characters text, Characters pattern, bool is_whole)
{
    const char *t = text.start, *p = pattern.start, *resume_text = NULL, *resume_pattern = NULL;
    for (size_t work = 1; work % LIMIT_BYTES_PER_STEP || machine_spend(machine, pos, 1); work++) {
        if (p == pattern.end && (t == text.end || !is_whole))
            return true;
        if (p < pattern.end && *p == '%') {
            resume_pattern = ++p;
            resume_text = t;
        } else if (p < pattern.end && t < text.end && (*p == '_' || *p == *t)) {
            t = *p++ == '_' ? after_character(t, text.end) : t + 1;
        } else if (resume_pattern && t < text.end) {
            p = resume_pattern;
            t = resume_text = after_character(resume_text, text.end);
        } else {
            break;
        }
    }
    return false;
}
