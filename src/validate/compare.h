// Whether two values, or two rows, are as good as the same.
#ifndef VALIDATE_COMPARE_H
#define VALIDATE_COMPARE_H

#include "interp/value.h"

// Floats may differ by the tolerance, as a part of the larger or absolutely. All else must be the same.
bool values_agree(Value a, Value b, double tolerance);

// Either may be null, for no row.
bool rows_agree(const Record *a, const Record *b, uint32_t width, double tolerance);

#endif
