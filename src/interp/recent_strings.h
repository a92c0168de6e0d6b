// Symbols and codes recur. Rows that share one copy take less memory, and find it in the cache.
#ifndef INTERP_RECENT_STRINGS_H
#define INTERP_RECENT_STRINGS_H

#include "interp/value.h"

enum { RECENT_PLACES = 2048 };

// A zeroed one is empty. Each place holds two, or a pair of common strings that met there would keep pushing
// each other out.
typedef struct RecentStrings {
    struct RecentString {
        Value value;
        uint32_t hash;
    } places[RECENT_PLACES][2];
} RecentStrings;

Value recent_strings_share(RecentStrings *strings, Value value, uint32_t *misses);
void recent_strings_finish(RecentStrings *strings);

// As value_keep. `misses` belongs to the value's column, and starts at 0: one whose strings prove to be
// mostly new, such as an order's id, would only push the others out.
static inline Value recent_strings_keep(RecentStrings *strings, Value value, uint32_t *misses)
{
    return value.kind == TYPE_STRING ? recent_strings_share(strings, value, misses) : value_retain(value);
}

#endif
