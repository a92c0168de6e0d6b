// Functions of instants: the clock, their parts, rounding and time zones.
#include "interp/formats.h"

static Value out_of_range(const Call *call)
{
    return CALL_FAIL(call, "%s() needs instants in the years 1 to 9999", call_name(call));
}

Value call_instant(const Call *call, Int128 microseconds)
{
    return civil_is_in_range(microseconds)
               ? call_convert(call, value_of(TYPE_BIGDATETIME, (int64_t)microseconds))
               : out_of_range(call);
}

// GLib would also take a path, the machine's own `localtime`, or a rule such as GMT+3, which is west of UTC.
static bool is_zone_name(const char *name)
{
    if (*name == '+' || *name == '-' || strcmp(name, "UTC") == 0)
        return true;
    if (!g_ascii_isupper(*name) || strchr(name, '.') || strstr(name, "//"))
        return false;
    const char *folder = g_getenv("TZDIR");
    g_autofree char *path = g_build_filename(folder ? folder : "/usr/share/zoneinfo", name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static GTimeZone *find_zone(const Call *call, uint32_t index)
{
    const char *name = call_text(call, index).start;
    g_autofree char *key = g_strconcat("zone ", name, NULL);
    GTimeZone *zone = machine_resource(call->machine, key);
    if (!zone && is_zone_name(name) && (zone = g_time_zone_new_identifier(name)))
        machine_keep(call->machine, key, zone, (GDestroyNotify)g_time_zone_unref);
    if (!zone)
        CALL_FAIL(call, "'%.80s' is not a time zone known here, such as Europe/London or +05:30", name);
    return zone;
}

// The offset in microseconds of the zone that an argument names, at a universal or a local time. With no such
// argument it is 0. A local time that comes twice is taken as standard time.
static bool find_offset(const Call *call, uint32_t index, GTimeType type, Int128 microseconds,
                        int64_t *offset)
{
    *offset = 0;
    if (!civil_is_in_range(microseconds)) {
        out_of_range(call);
        return false;
    }
    if (index >= call->count)
        return true;
    GTimeZone *zone = find_zone(call, index);
    const int interval =
        zone ? g_time_zone_find_interval(zone, type, (int64_t)divide_down(microseconds, G_TIME_SPAN_SECOND))
             : -1;
    if (interval >= 0)
        *offset = g_time_zone_get_offset(zone, interval) * G_TIME_SPAN_SECOND;
    else if (zone)
        CALL_FAIL(call, "the clocks of '%.80s' skip this time", call->arguments[index].string->text);
    return interval >= 0;
}

bool call_civil(const Call *call, uint32_t instant, uint32_t zone, Civil *civil)
{
    const Int128 universal = microseconds_of(call->arguments[instant]);
    int64_t offset;
    if (!find_offset(call, zone, G_TIME_TYPE_UNIVERSAL, universal, &offset))
        return false;
    if (!civil_split(universal + offset, civil)) {
        out_of_range(call);
        return false;
    }
    civil->parts[PART_OFFSET] = offset / G_TIME_SPAN_SECOND;
    civil->parts[PART_EPOCH_SECOND] -= offset / G_TIME_SPAN_SECOND;
    civil->parts[PART_EPOCH_MICROSECOND] -= offset;
    return true;
}

// totimezone(t, to), totimezone(t, from, to) and fromtimezone(t, from). The other zone is UTC.
static Value change_zone(const Call *call)
{
    const uint32_t from = call_is(call, FN_FROMTIMEZONE) || call->count == 3 ? 1 : NOT_FOUND,
                   to = call_is(call, FN_TOTIMEZONE) ? call->count - 1 : NOT_FOUND;
    const Int128 local = microseconds_of(call->arguments[0]);
    int64_t before, after;
    return find_offset(call, from, G_TIME_TYPE_STANDARD, local, &before) &&
                   find_offset(call, to, G_TIME_TYPE_UNIVERSAL, local - before, &after)
               ? call_instant(call, local - before + after)
               : NULL_VALUE;
}

static Value make_instant(const Call *call)
{
    enum { PARTS = PART_MICROSECOND - PART_YEAR + 1 };
    Civil civil = {0};
    for (uint32_t i = 0; i < PARTS; i++)
        civil.parts[PART_YEAR + i] = call->arguments[i].integer;
    int64_t local, offset;
    if (!civil_join(&civil, &local))
        return CALL_FAIL(call, "there is no such day or time of day");
    return find_offset(call, PARTS, G_TIME_TYPE_STANDARD, local, &offset) ? call_instant(call, local - offset)
                                                                          : NULL_VALUE;
}

static Value now(const Call *call)
{
    return call_convert(call, value_of(TYPE_BIGDATETIME, call->machine->now));
}

static Value to_count(const Call *call)
{
    const TypeKind unit = call_is(call, FN_TIME_TO_USEC)   ? TYPE_BIGDATETIME
                          : call_is(call, FN_TIME_TO_MSEC) ? TYPE_TIMESTAMP
                                                           : TYPE_DATE;
    return call_result(
        call, value_convert(call->machine, call->expr->pos, call->arguments[0], type_basic(unit)).integer);
}

static Value from_count(const Call *call)
{
    return call_result(call, call->arguments[0].integer);
}

static Value start_of_day(const Call *call)
{
    const int64_t day = G_TIME_SPAN_DAY / microseconds_per_unit(call->arguments[0].kind);
    return call_result(call, (int64_t)(divide_down(call->arguments[0].integer, day) * day));
}

static Value date_number(const Call *call)
{
    Civil civil;
    return call_civil(call, 0, NOT_FOUND, &civil)
               ? call_result(call, (civil.parts[PART_YEAR] * 100 + civil.parts[PART_MONTH]) * 100 +
                                       civil.parts[PART_DAY])
               : NULL_VALUE;
}

static Value date_name(const Call *call)
{
    Civil civil;
    return call_civil(call, 0, NOT_FOUND, &civil) ? format_date(call, &civil, "%F") : NULL_VALUE;
}

static Value own_part(const Call *call)
{
    static const DatePart parts[] = {
        [FN_YEAR] = PART_YEAR,
        [FN_MONTH] = PART_MONTH,
        [FN_DAYOFMONTH] = PART_DAY,
        [FN_DAYOFYEAR] = PART_DAY_OF_YEAR,
        [FN_DAYOFWEEK] = PART_WEEKDAY,
        [FN_HOUR] = PART_HOUR,
        [FN_MINUTE] = PART_MINUTE,
        [FN_SECOND] = PART_SECOND,
        [FN_MICROSECOND] = PART_MICROSECOND,
    };
    Civil civil;
    return call_civil(call, 0, 1, &civil) ? call_result(call, civil.parts[parts[call->expr->builtin->id]])
                                          : NULL_VALUE;
}

// One that instants can be rounded to has a length in months or in microseconds.
typedef struct Unit {
    const char *code, *name;
    DatePart part;
    int months;
    int64_t microseconds;
    int per_larger_unit; // if not 0, a multiple must divide it
} Unit;

static const Unit *find_unit(const Call *call)
{
    static const Unit units[] = {
        {"yy", "year", PART_YEAR, 12},
        {"qq", "quarter", PART_QUARTER, 3},
        {"mm", "month", PART_MONTH, 1},
        {"wk", "week", PART_WEEK, 0, 7 * G_TIME_SPAN_DAY},
        {"dd", "day", PART_DAY, 0, G_TIME_SPAN_DAY},
        {"hh", "hour", PART_HOUR, 0, G_TIME_SPAN_HOUR, 24},
        {"mi", "minute", PART_MINUTE, 0, G_TIME_SPAN_MINUTE, 60},
        {"ss", "second", PART_SECOND, 0, G_TIME_SPAN_SECOND, 60},
        {"ms", "millisecond", PART_MILLISECOND, 0, G_TIME_SPAN_MILLISECOND, 1000},
        {"dy", "dayofyear", PART_DAY_OF_YEAR},
        {"dw", "weekday", PART_WEEKDAY},
    };
    const char *word = call->arguments[0].string->text;
    for (const Unit *unit = units; unit < units + G_N_ELEMENTS(units); unit++)
        if (g_ascii_strcasecmp(word, unit->code) == 0 || g_ascii_strcasecmp(word, unit->name) == 0)
            return unit;
    CALL_FAIL(call, "'%.80s' is not a part of a date, such as yy, mm, dd, hh, mi or ss", word);
    return NULL;
}

static Value named_part(const Call *call)
{
    const Unit *unit = find_unit(call);
    Civil civil;
    return unit && call_civil(call, 1, NOT_FOUND, &civil) ? call_result(call, civil.parts[unit->part])
                                                          : NULL_VALUE;
}

// Months count from January of the year 0. The calendar repeats in 400 years, which gives any month a start.
static Int128 start_of_month(int64_t month)
{
    enum { CYCLE_YEARS = 400, CYCLE_DAYS = 146097 };
    int64_t start = 0;
    civil_join(&(Civil){{[PART_YEAR] = CYCLE_YEARS + month / 12 % CYCLE_YEARS, month % 12 + 1, 1}}, &start);
    return start + (Int128)(month / 12 / CYCLE_YEARS - 1) * CYCLE_DAYS * G_TIME_SPAN_DAY;
}

typedef struct Period {
    Int128 start, end;
} Period;

static Period period_around(const Civil *civil, const Unit *unit, int64_t multiple)
{
    if (unit->months) {
        const int64_t months = unit->months * multiple,
                      first = (civil->parts[PART_YEAR] * 12 + civil->parts[PART_MONTH] - 1) / months * months;
        return (Period){start_of_month(first), start_of_month(first + months)};
    }
    const int64_t origin = unit->part == PART_WEEK ? 3 * G_TIME_SPAN_DAY : 0; // the first Sunday of 1970
    const Int128 length = (Int128)unit->microseconds * multiple,
                 start = origin + divide_down(civil->parts[PART_EPOCH_MICROSECOND] - origin, length) * length;
    return (Period){start, start + length};
}

static Value round_instant(const Call *call)
{
    if (value_is_null(call->arguments[0]) || value_is_null(call->arguments[1]))
        return call_is(call, FN_DATEROUND) ? NULL_VALUE
                                           : CALL_FAIL(call, "%s() was given a null", call_name(call));
    const int64_t multiple =
        call->count > 2 && !value_is_null(call->arguments[2]) ? call->arguments[2].integer : 1;
    const Unit *unit = find_unit(call);
    Civil civil;
    if (!unit || !call_civil(call, 1, NOT_FOUND, &civil))
        return NULL_VALUE;
    if ((!unit->months && !unit->microseconds) || multiple < 1 || unit->per_larger_unit % multiple)
        return CALL_FAIL(call, "an instant can't be rounded to a multiple of %d of the part '%s'",
                         (int)multiple, unit->name);
    const Period period = period_around(&civil, unit, multiple);
    const Int128 instant = civil.parts[PART_EPOCH_MICROSECOND];
    const bool is_up = call_is(call, FN_DATEROUND) ? instant - period.start >= period.end - instant
                                                   : call_is(call, FN_DATECEILING) && instant > period.start;
    return call_instant(call, is_up ? period.end : period.start);
}

const FunctionRow date_functions[] = {
    {FN_SYSDATE, now},
    {FN_SYSTIMESTAMP, now},
    {FN_SYSBIGDATETIME, now},
    {FN_NOW, now},
    {FN_DATEINT, to_count},
    {FN_TIME_TO_SEC, to_count},
    {FN_TIME_TO_MSEC, to_count},
    {FN_TIME_TO_USEC, to_count},
    {FN_INTDATE, from_count},
    {FN_SEC_TO_TIME, from_count},
    {FN_MSEC_TO_TIME, from_count},
    {FN_USEC_TO_TIME, from_count},
    {FN_DATE, date_number},
    {FN_DATENAME, date_name},
    {FN_DATEPART, named_part},
    {FN_TRUNC, start_of_day},
    {FN_DATECEILING, round_instant},
    {FN_DATEFLOOR, round_instant},
    {FN_DATEROUND, round_instant},
    {FN_YEAR, own_part},
    {FN_MONTH, own_part},
    {FN_DAYOFMONTH, own_part},
    {FN_DAYOFYEAR, own_part},
    {FN_DAYOFWEEK, own_part},
    {FN_HOUR, own_part},
    {FN_MINUTE, own_part},
    {FN_SECOND, own_part},
    {FN_MICROSECOND, own_part},
    {FN_MAKEBIGDATETIME, make_instant},
    {FN_TOTIMEZONE, change_zone},
    {FN_FROMTIMEZONE, change_zone},
    {0},
};
