#include "interp/recent_strings.h"

enum { LONGEST_SHARED = 32, MOST_MISSES = 4 * RECENT_PLACES };

Value recent_strings_share(RecentStrings *strings, Value value, uint32_t *misses)
{
    if (value.string->length > LONGEST_SHARED || *misses == MOST_MISSES)
        return value_keep(value);
    const uint32_t hash = value_hash(value);
    struct RecentString *place = strings->places[hash / (UINT32_MAX / RECENT_PLACES + 1)];
    for (size_t i = 0; i < 2; i++) {
        if (place[i].hash == hash && value_same(place[i].value, value)) {
            *misses -= *misses > 0;
            return value_retain(place[i].value);
        }
    }
    ++*misses;
    value_release(place[1].value);
    place[1] = place[0];
    place[0] = (struct RecentString){value_keep(value), hash};
    return value_retain(place[0].value);
}

void recent_strings_finish(RecentStrings *strings)
{
    for (size_t i = 0; i < RECENT_PLACES; i++) {
        value_release(strings->places[i][0].value);
        value_release(strings->places[i][1].value);
    }
}
