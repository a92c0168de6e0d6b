// Large zeroed allocations, in huge pages: without them, page faults take a third of a large conversion, and
// TLB misses much of a long run. The owner remembers the size.
#ifndef BASE_BLOCK_H
#define BASE_BLOCK_H

#include <stddef.h>

void *block_new(size_t size);

// These take a null block of size 0.
void *block_grow(void *block, size_t size, size_t new_size);
void block_free(void *block, size_t size);

#endif
