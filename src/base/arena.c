#include "base/arena.h"

#include "base/block.h"

#include <string.h>

// Chunks double, so that a small model touches little memory and a large one asks for it rarely.
enum { FIRST_CHUNK_SIZE = 32 << 10, LARGEST_CHUNK_SIZE = 8 << 20 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
};

void arena_add_chunk(Arena *arena, size_t size)
{
    size_t total = arena->chunks ? MIN(arena->chunks->size * 2, LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
    total = MAX(total, size + sizeof(ArenaChunk));
    ArenaChunk *chunk = block_new(total);
    *chunk = (ArenaChunk){.previous = arena->chunks, .size = total};
    *arena = (Arena){.next = (char *)(chunk + 1), .room = total - sizeof *chunk, .chunks = chunk};
    ASAN_POISON_MEMORY_REGION(arena->next, arena->room);
}

void arena_finish(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        block_free(chunk, chunk->size);
    }
    *arena = (Arena){0};
}

void arena_clear(Arena *arena)
{
    ArenaChunk *newest = arena->chunks;
    if (!newest)
        return;
    arena_finish(&(Arena){.chunks = newest->previous});
    newest->previous = NULL;
    char *start = (char *)(newest + 1);
    ASAN_UNPOISON_MEMORY_REGION(start, (size_t)(arena->next - start));
    memset(start, 0, (size_t)(arena->next - start));
    ASAN_POISON_MEMORY_REGION(start, (size_t)(arena->next - start));
    *arena = (Arena){.next = start, .room = newest->size - sizeof *newest, .chunks = newest};
}

void *arena_copy(Arena *arena, const void *memory, size_t size)
{
    return size ? memcpy(arena_alloc(arena, size), memory, size) : NULL;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_concat(Arena *arena, const char *first, const char *second)
{
    char *text = arena_alloc(arena, strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_string(arena, text, strlen(text));
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
