#include "base/relay.h"

#include "base/host.h"

#include <errno.h>
#include <unistd.h>

static void use(Relay *relay, const Batch *batch)
{
    if (!g_atomic_int_get(&relay->is_refused) && !relay->consume(batch->contents, relay->data))
        g_atomic_int_set(&relay->is_refused, true);
}

static void *consume_all(void *data)
{
    Relay *relay = data;
    const HostSettings host = host_set_aside();
    for (unsigned i = 0;; i = (i + 1) % RELAY_BATCHES) {
        TEMP_FAILURE_RETRY(sem_wait(&relay->full));
        if (relay->batches[i].is_last)
            break;
        use(relay, &relay->batches[i]);
        sem_post(&relay->empty);
    }
    host_restore(host);
    return NULL;
}

bool relay_pass(Relay *relay)
{
    if (!relay->consumer) {
        sem_init(&relay->full, false, 0);
        sem_init(&relay->empty, false, RELAY_BATCHES - 1);
        relay->consumer = g_thread_new("relay", consume_all, relay);
    }
    sem_post(&relay->full);
    TEMP_FAILURE_RETRY(sem_wait(&relay->empty));
    relay->current = (relay->current + 1) % RELAY_BATCHES;
    Batch *next = relay_batch(relay);
    arena_clear(&next->arena);
    next->contents = NULL;
    return !g_atomic_int_get(&relay->is_refused);
}

bool relay_drain(Relay *relay)
{
    if (relay->consumer) {
        relay_batch(relay)->is_last = true;
        sem_post(&relay->full);
        g_thread_join(relay->consumer);
        sem_destroy(&relay->full);
        sem_destroy(&relay->empty);
        relay->consumer = NULL;
    }
    use(relay, relay_batch(relay));
    return !relay->is_refused;
}

void relay_finish(Relay *relay)
{
    for (unsigned i = 0; i < RELAY_BATCHES; i++)
        arena_finish(&relay->batches[i].arena);
}
