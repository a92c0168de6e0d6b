#include "report/excerpt.h"

#include "base/secret.h"

enum {
    MOST_BEFORE = 90, // bytes shown before the place, and after it
    MOST_AFTER = 70,
    MOST_CONTEXT = 8192, // bytes searched on each side for what marks a secret
};

static const char *character_start(const char *c)
{
    while ((*c & 0xC0) == 0x80)
        c--;
    return c;
}

// What marks a value as secret may be on another line, anywhere in its tag.
static const char *context_start(const SourceFile *file, const char *start)
{
    const char *c = start;
    while (c > file->text && start - c < MOST_CONTEXT && !(*c == '<' && secret_starts_tag(file->text, c)))
        c--;
    return character_start(c);
}

static const char *context_end(const SourceFile *file, const char *end)
{
    const char *c = end;
    while (*c && c - end < MOST_CONTEXT && !(*c == '<' && secret_starts_tag(file->text, c)))
        c++;
    return character_start(c);
}

Excerpt excerpt_at(Arena *arena, Location location)
{
    const SourceFile *file = location.file;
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

    const char *before = context_start(file, start);
    g_autofree char *copy = g_strndup(before, (gsize)(context_end(file, end) - before));
    secret_hide(copy);
    const char *shown = copy + (start - before), *ellipsis = is_cut_before ? "..." : "";
    return (Excerpt){
        arena_format(arena, "%s%.*s%s", ellipsis, (int)(end - start), shown, is_cut_after ? "..." : ""),
        (uint32_t)(strlen(ellipsis) + (size_t)g_utf8_strlen(shown, place - start) + 1),
    };
}
