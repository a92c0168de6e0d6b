#include "base/text.h"

#include <glib.h>

void text_grow(Text *text, size_t more)
{
    text->capacity = MAX(text->capacity * 2, text->length + more + 64);
    char *larger = arena_alloc(text->arena, text->capacity);
    text->data = text->length ? memcpy(larger, text->data, text->length) : larger;
}

bool steers_display(uint32_t character)
{
    // The line and paragraph separators, embeddings and overrides; and the isolates.
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}
