// Text that grows in an arena. Unlike GString's, its appends are inline, and its memory comes in huge pages:
// printing CCL is millions of short appends.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct Text {
    Arena *arena;
    char *data; // null while nothing has been reserved
    size_t length, capacity;
} Text;

void text_grow(Text *text, size_t more);

G_ALWAYS_INLINE static inline void text_reserve(Text *text, size_t more)
{
    if (G_UNLIKELY(text->length + more >= text->capacity))
        text_grow(text, more);
}

G_ALWAYS_INLINE static inline void text_append(Text *text, const char *more, size_t length)
{
    text_reserve(text, length);
    memcpy(text->data + text->length, more, length);
    text->length += length;
}

// Ends the text with a NUL, which does not count in its length.
static inline const char *text_finish(Text *text)
{
    text_reserve(text, 0);
    text->data[text->length] = '\0';
    return text->data;
}

// Whether it is a control character, ends a line, or changes the direction of what follows it.
bool steers_display(uint32_t character);

#endif
