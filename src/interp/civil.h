// Instants as the calendar and the clock have them, in the years 1 to 9999. The C library is not used, since
// it goes by the process's TZ and locale.
#ifndef INTERP_CIVIL_H
#define INTERP_CIVIL_H

#include "interp/value.h"

typedef enum DatePart {
    PART_NONE,
    // These seven make an instant.
    PART_YEAR,
    PART_MONTH,
    PART_DAY,
    PART_HOUR,
    PART_MINUTE,
    PART_SECOND,
    PART_MICROSECOND,
    // These follow from them.
    PART_MILLISECOND,
    PART_QUARTER,
    PART_DAY_OF_YEAR,
    PART_WEEK,          // of the year, whose first seven days are week 1
    PART_WEEK_OF_MONTH, // likewise
    PART_WEEKDAY,       // Sunday is 1
    PART_HOUR_OF_TWELVE,
    PART_HALF_OF_DAY, // 1 or 2
    PART_SECOND_OF_DAY,
    PART_EPOCH_SECOND,
    PART_EPOCH_MICROSECOND,
    // In seconds east of UTC. The functions here leave it 0, and don't read it.
    PART_OFFSET,
    PART_COUNT
} DatePart;

typedef struct Civil {
    int64_t parts[PART_COUNT];
} Civil;

// The divisor is positive.
static inline Int128 divide_down(Int128 number, Int128 divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inline int64_t microseconds_per_unit(TypeKind kind)
{
    return kind == TYPE_DATE ? G_TIME_SPAN_SECOND : kind == TYPE_TIMESTAMP ? G_TIME_SPAN_MILLISECOND : 1;
}

static inline Int128 microseconds_of(Value instant)
{
    return (Int128)instant.integer * microseconds_per_unit(instant.kind);
}

bool civil_is_in_range(Int128 microseconds);

// False outside the range.
bool civil_split(Int128 microseconds, Civil *civil);

// False if there is no such day or time.
bool civil_join(const Civil *civil, int64_t *microseconds);

#endif
