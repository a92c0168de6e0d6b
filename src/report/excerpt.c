#include "report/excerpt.h"

#include "base/secret.h"

enum {
    MOST_BEFORE = 90, // bytes shown before the place, and after it
    MOST_AFTER = 70,
};

static const char *character_start(const char *c)
{
    return g_utf8_prev_char(c + 1);
}

Excerpt excerpt_at(Arena *arena, Location location)
{
    SourceFile *file = location.file;
    const char *place = character_start(file->text + location.offset),
               *start = file->text + location.line_offset, *end = place;
    const bool is_cut_before = place - start > MOST_BEFORE;
    if (is_cut_before)
        start = character_start(place - MOST_BEFORE);
    while (start < place && g_ascii_isspace(*start))
        start++;
    while (*end && *end != '\r' && *end != '\n' && end - start < MOST_BEFORE + MOST_AFTER)
        end = g_utf8_next_char(end);
    const bool is_cut_after = *end && *end != '\r' && *end != '\n';

    g_autofree char *shown = secret_quote(file->text, start, end, &file->clean);
    const char *ellipsis = is_cut_before ? "..." : "";
    return (Excerpt){
        arena_format(arena, "%s%s%s", ellipsis, shown, is_cut_after ? "..." : ""),
        (uint32_t)(strlen(ellipsis) + (size_t)g_utf8_strlen(shown, place - start) + 1),
    };
}
