// Text as characters. A character is a byte and the UTF-8 continuation bytes after it, so that any bytes
// make text, NULs too.
#ifndef INTERP_CHARACTERS_H
#define INTERP_CHARACTERS_H

#include "interp/machine.h"

typedef struct Characters {
    const char *start, *end;
} Characters;

static inline Characters characters_of(const String *string)
{
    return (Characters){string->text, string->text + string->length};
}

static inline size_t characters_size(Characters text)
{
    return (size_t)(text.end - text.start);
}

size_t characters_count(Characters text);

// What is left after `count` characters; nothing, if there are fewer.
Characters characters_skip(Characters text, size_t count);

// Whether the text, or else some beginning of it, fits a pattern in which `%` stands for any run of
// characters and `_` for one. It spends steps, and is false when they run out.
bool characters_are_like(Machine *machine, Pos pos, Characters text, Characters pattern, bool is_whole);

#endif
