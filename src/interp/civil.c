#include "interp/civil.h"

// GDate's numbers for 1970-01-01 and 9999-12-31.
enum { EPOCH_DAY = 719163, LAST_DAY = 3652059 };

bool civil_is_in_range(Int128 microseconds)
{
    return microseconds >= (Int128)(1 - EPOCH_DAY) * G_TIME_SPAN_DAY &&
           microseconds < (Int128)(LAST_DAY + 1 - EPOCH_DAY) * G_TIME_SPAN_DAY;
}

bool civil_split(Int128 microseconds, Civil *civil)
{
    if (!civil_is_in_range(microseconds))
        return false;
    const int64_t elapsed = (int64_t)microseconds + (EPOCH_DAY - 1) * G_TIME_SPAN_DAY,
                  clock = elapsed % G_TIME_SPAN_DAY, hour = clock / G_TIME_SPAN_HOUR;
    GDate date = {0};
    g_date_set_julian(&date, (guint32)(elapsed / G_TIME_SPAN_DAY + 1));
    *civil = (Civil){{
        [PART_YEAR] = g_date_get_year(&date),
        [PART_MONTH] = g_date_get_month(&date),
        [PART_DAY] = g_date_get_day(&date),
        [PART_HOUR] = hour,
        [PART_MINUTE] = clock / G_TIME_SPAN_MINUTE % 60,
        [PART_SECOND] = clock / G_TIME_SPAN_SECOND % 60,
        [PART_MICROSECOND] = clock % G_TIME_SPAN_SECOND,
        [PART_MILLISECOND] = clock / G_TIME_SPAN_MILLISECOND % 1000,
        [PART_QUARTER] = (g_date_get_month(&date) + 2) / 3,
        [PART_DAY_OF_YEAR] = g_date_get_day_of_year(&date),
        [PART_WEEK] = (g_date_get_day_of_year(&date) + 6) / 7,
        [PART_WEEK_OF_MONTH] = (g_date_get_day(&date) + 6) / 7,
        [PART_WEEKDAY] = g_date_get_weekday(&date) % 7 + 1,
        [PART_HOUR_OF_TWELVE] = (hour + 11) % 12 + 1,
        [PART_HALF_OF_DAY] = hour / 12 + 1,
        [PART_SECOND_OF_DAY] = clock / G_TIME_SPAN_SECOND,
        [PART_EPOCH_SECOND] = (int64_t)divide_down(microseconds, G_TIME_SPAN_SECOND),
        [PART_EPOCH_MICROSECOND] = (int64_t)microseconds,
    }};
    return true;
}

bool civil_join(const Civil *civil, int64_t *microseconds)
{
    static const int most[] = {[PART_YEAR] = 9999, 12, 31, 23, 59, 59, 999999};
    const int64_t *parts = civil->parts;
    for (DatePart part = PART_YEAR; part <= PART_MICROSECOND; part++)
        if (parts[part] < 0 || parts[part] > most[part])
            return false;
    const GDateDay day = (GDateDay)parts[PART_DAY];
    const GDateMonth month = (GDateMonth)parts[PART_MONTH];
    const GDateYear year = (GDateYear)parts[PART_YEAR];
    if (!g_date_valid_dmy(day, month, year))
        return false;
    GDate date = {0};
    g_date_set_dmy(&date, day, month, year);
    *microseconds = ((int64_t)g_date_get_julian(&date) - EPOCH_DAY) * G_TIME_SPAN_DAY +
                    parts[PART_HOUR] * G_TIME_SPAN_HOUR + parts[PART_MINUTE] * G_TIME_SPAN_MINUTE +
                    parts[PART_SECOND] * G_TIME_SPAN_SECOND + parts[PART_MICROSECOND];
    return true;
}
