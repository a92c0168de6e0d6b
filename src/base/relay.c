#include "base/relay.h"

#include "base/host.h"

static void use(Relay *relay, const Batch *batch)
{
    if (!g_atomic_int_get(&relay->is_refused) && !relay->consume(batch->contents, relay->data))
        g_atomic_int_set(&relay->is_refused, true);
}

// The relay's own address in the queue means that nothing follows.
static void *consume_all(void *data)
{
    Relay *relay = data;
    const HostSettings host = host_set_aside();
    for (void *batch; (batch = g_async_queue_pop(relay->full)) != relay;
         g_async_queue_push(relay->empty, batch))
        use(relay, batch);
    host_restore(host);
    return NULL;
}

bool relay_pass(Relay *relay)
{
    if (!relay->consumer) {
        relay->full = g_async_queue_new();
        relay->empty = g_async_queue_new();
        for (unsigned i = 1; i < RELAY_BATCHES; i++)
            g_async_queue_push(relay->empty, &relay->batches[i]);
        relay->consumer = g_thread_new("relay", consume_all, relay);
    }
    g_async_queue_push(relay->full, relay_batch(relay));
    Batch *next = g_async_queue_pop(relay->empty);
    relay->current = (unsigned)(next - relay->batches);
    arena_clear(&next->arena);
    next->contents = NULL;
    return !g_atomic_int_get(&relay->is_refused);
}

bool relay_drain(Relay *relay)
{
    if (relay->consumer) {
        g_async_queue_push(relay->full, relay);
        g_thread_join(relay->consumer);
        g_async_queue_unref(relay->full);
        g_async_queue_unref(relay->empty);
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
