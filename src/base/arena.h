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

// ASan is told which bytes of a chunk are in use, and gets a gap after each allocation.
#if g_macro__has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { ARENA_GAP = 0 };
#endif

void arena_add_chunk(Arena *arena, size_t size);
void arena_finish(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_finish)

// Releases everything, but keeps the newest chunk for what comes next.
void arena_clear(Arena *arena);

// Returns zeroed memory, and never null.
static inline void *arena_alloc(Arena *arena, size_t size)
{
    const size_t taken = (size + ARENA_GAP + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (G_UNLIKELY(taken >= arena->room))
        arena_add_chunk(arena, taken);
    void *memory = arena->next;
    arena->next += taken;
    arena->room -= taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_copy(Arena *arena, const void *memory, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_concat(Arena *arena, const char *first, const char *second);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
char *arena_format(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_MANY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
#define CLONE(arena, Type, original) ((Type *)arena_copy(arena, (const Type *){original}, sizeof(Type)))

#endif
