#include "base/text.h"

void text_grow(Text *text, size_t more)
{
    text->capacity = MAX(text->capacity * 2, text->length + more + 64);
    char *larger = arena_alloc(text->arena, text->capacity);
    text->data = text->length ? memcpy(larger, text->data, text->length) : larger;
}
