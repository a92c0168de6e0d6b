// Hands batches of work from the thread that fills them to one that uses them, in order. A job that fits in
// one batch never starts the second thread.
#ifndef BASE_RELAY_H
#define BASE_RELAY_H

#include "base/arena.h"

#include <semaphore.h>
#include <stdbool.h>

typedef struct Batch {
    Arena arena; // cleared before the batch is filled again
    void *contents;
    bool is_last; // the consumer ends before it
} Batch;

// A few batches let either thread run ahead for a while, and still fit in the cache.
enum { RELAY_BATCHES = 6 };

// Set `consume` and `data`, and leave the rest zero.
typedef struct Relay {
    bool (*consume)(void *contents, void *data); // false: no more is wanted
    void *data;
    Batch batches[RELAY_BATCHES];
    unsigned current;
    GThread *consumer;
    sem_t full, empty; // count the batches of the ring; TSan can't see GLib's locks
    gint is_refused;
} Relay;

// The batch being filled.
static inline Batch *relay_batch(Relay *relay)
{
    return &relay->batches[relay->current];
}

// Passes the batch on, and starts an empty one. Returns false if no more is wanted.
bool relay_pass(Relay *relay);

// Has the last batch used, and waits for all. Returns whether all were wanted. That batch stays readable.
bool relay_drain(Relay *relay);

void relay_finish(Relay *relay);

#endif
