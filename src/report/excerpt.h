// The piece of source that a diagnostic quotes.
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "base/source.h"

typedef struct Excerpt {
    const char *text;
    uint32_t column; // from 1, in characters
} Excerpt;

// The line of a location, without its indentation, cut down if it is long, and with secrets hidden.
Excerpt excerpt_at(Arena *arena, Location location);

#endif
