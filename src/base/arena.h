// Memory with one lifetime: everything in an arena is released by one call.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <glib.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready for use.
typedef struct Arena {
    char *next;
    size_t room;
    ArenaChunk *chunks;
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void arena_add_chunk(Arena *arena, size_t size);
void arena_finish(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_finish)

// Releases everything, but keeps the newest chunk for what comes next.
void arena_clear(Arena *arena);

// Returns zeroed memory, and never null.
static inline void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (G_UNLIKELY(size >= arena->room))
        arena_add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *memory, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
char *arena_format(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_MANY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
#define CLONE(arena, Type, original) ((Type *)arena_copy(arena, (const Type *){original}, sizeof(Type)))

#endif
