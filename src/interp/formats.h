// The formats of to_string(), to_date() and their kin. A format or a text that doesn't fit is a fault.
#ifndef INTERP_FORMATS_H
#define INTERP_FORMATS_H

#include "interp/civil.h"
#include "interp/functions.h"

// format_number.c: a printf format for a whole number, and a picture such as 990.99 for any other.
Value format_number(const Call *call, Value number, const char *format);

// format_date.c: a format that has a `%` is strftime's, and any other is made of ESP's codes.
Value format_date(const Call *call, const Civil *civil, const char *format);
Value parse_date(const Call *call, const String *text, const char *format);

// functions_date.c: the parts of an argument, in the zone that another names if the call has that many. False
// on a fault.
bool call_civil(const Call *call, uint32_t instant, uint32_t zone, Civil *civil);

// An instant of the call's type; a fault outside the years 1 to 9999.
Value call_instant(const Call *call, Int128 microseconds);

#endif
