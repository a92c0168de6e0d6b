// SPLASH's iterators over a window's rows. One may be kept from event to event while the rows change.
#ifndef INTERP_ITERATOR_H
#define INTERP_ITERATOR_H

#include "interp/table.h"

// Gives its caller one reference.
Value iterator_new(const Table *table);

#endif
