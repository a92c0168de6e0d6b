// Event caches: an input's events in buckets, of which one is current.
#ifndef INTERP_CACHE_H
#define INTERP_CACHE_H

#include "interp/aggregate.h"

// The cache of an element's variable, made on first use. The machine owns it.
EventCache *compiler_cache(Compiler *compiler, const Variable *variable);

// Evaluates its limits.
void cache_start(EventCache *cache);

// The number of its input among the element's.
uint32_t cache_source(const EventCache *cache);

// Makes the event's bucket the current one, and stores the event unless the cache is manual.
void cache_take_event(EventCache *cache, const Record *event);

// From now on, the current bucket is that of the machine's current row of the input, if it has one.
void cache_follow_rows(EventCache *cache);

// A call of an aggregate function over the current bucket.
const Closure *compile_cache_aggregate(Compiler *compiler, const Aggregate *aggregate);

#endif
