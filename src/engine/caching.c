// Feeding event caches. A Flex and a query over one input do so change by change. Other queries work on a
// whole wave, so it goes in first, and each row then reads its own bucket.
#include "engine/producers.h"
#include "interp/cache.h"

static void feed_cache(EventCache *cache, const Change *change)
{
    Record *event = change_as_event(change);
    cache_take_event(cache, event);
    record_release(event);
}

void feed_caches(const Node *node, const Node *input, const Change *change)
{
    FOR_EACH (feed, node->caches)
        if (feed->input == input)
            feed_cache(feed->cache, change);
}

static void run(Producer *producer)
{
    FOR_EACH (feed, producer->node->caches) {
        FOR_EACH (change, feed->input->relation.changes)
            feed_cache(feed->cache, change);
        cache_follow_rows(feed->cache);
    }
}

void cache_feeder_new(Node *node)
{
    static const ProducerKind kind = {.run = run};
    producer_new(node, sizeof(Producer), &kind);
}
