#include "interp/cache.h"

#include "interp/compiler.h"
#include "interp/functions.h"
#include "interp/table.h"

typedef struct Bucket {
    EntryId entry;
    GSequence *ordered; // its events as SPLASH sees them
    GQueue arrivals;    // and oldest first
    Accumulator *accumulators[];
} Bucket;

typedef struct Cached {
    GList arrival;
    GSequenceIter *position;
    Bucket *bucket;
    Record *event;
    EntryId entry; // among a coalescing cache's keys, or 0
    int64_t time;
    uint64_t serial;
} Cached;

struct EventCache {
    Machine *machine;
    const Cache *options;
    const Closure *event_code, *second_code;
    int64_t event_limit, lifetime;    // 0 for none
    ARRAY(const Aggregate *) running; // over one plain column each, with an accumulator in every bucket
    Table buckets, keys;
    Annex by_bucket, by_key;
    Record *current; // a row of the current bucket, or null
    bool follows_rows;
    const Record *chosen_over; // the followed row at which keyCache() chose another bucket
    uint64_t last_serial;
};

static const Value *argument_of(const EventCache *cache, uint32_t running, const Cached *cached)
{
    return &cached->event->fields[cache->running.items[running]->arguments[0]->expr->field.index];
}

static Bucket *find_bucket(EventCache *cache, const Record *row)
{
    const EntryId id = row ? table_find(&cache->buckets, table_key(&cache->buckets, row->fields)) : 0;
    return id ? *ANNEX_ITEM(Bucket *, &cache->by_bucket, id) : NULL;
}

static Bucket *bucket_new(EventCache *cache, const Record *row)
{
    Bucket *bucket = g_malloc0(sizeof *bucket + cache->running.count * sizeof(Accumulator *));
    bucket->entry = table_add(&cache->buckets, table_key(&cache->buckets, row->fields), record_retain(row));
    bucket->ordered = g_sequence_new(NULL);
    for (uint32_t i = 0; i < cache->running.count; i++)
        bucket->accumulators[i] = accumulator_new(cache->running.items[i]);
    return *ANNEX_ITEM(Bucket *, &cache->by_bucket, bucket->entry) = bucket;
}

static void bucket_free(EventCache *cache, Bucket *bucket)
{
    for (uint32_t i = 0; i < cache->running.count; i++)
        accumulator_free(bucket->accumulators[i]);
    g_sequence_free(bucket->ordered);
    table_remove(&cache->buckets, bucket->entry);
    g_free(bucket);
}

// Returns the event's bucket, or null if that was its last event and it has gone too.
static Bucket *drop(EventCache *cache, Cached *cached)
{
    Bucket *bucket = cached->bucket;
    for (uint32_t i = 0; i < cache->running.count; i++)
        accumulator_remove(bucket->accumulators[i], argument_of(cache, i, cached));
    g_sequence_remove(cached->position);
    g_queue_unlink(&bucket->arrivals, &cached->arrival);
    if (cached->entry)
        table_remove(&cache->keys, cached->entry);
    record_release(cached->event);
    g_free(cached);
    if (bucket->arrivals.length)
        return bucket;
    bucket_free(cache, bucket);
    return NULL;
}

static Cached *oldest(const Bucket *bucket)
{
    return bucket->arrivals.head->data;
}

// Drops the oldest event, or all of them. Returns what `drop` does.
static Bucket *make_room(EventCache *cache, Bucket *bucket, bool drops_all)
{
    do
        bucket = drop(cache, oldest(bucket));
    while (bucket && drops_all);
    return bucket;
}

static Bucket *expire(EventCache *cache, Bucket *bucket)
{
    while (bucket && cache->lifetime && cache->machine->now - oldest(bucket)->time >= cache->lifetime)
        bucket = make_room(cache, bucket, cache->options->is_jumping);
    return bucket;
}

static int compare_cached(const void *left, const void *right, void *data)
{
    const Cached *a = left, *b = right;
    FOR_EACH (by, ((const EventCache *)data)->options->order) {
        const int order =
            value_compare(a->event->fields[by->column.index], b->event->fields[by->column.index]);
        if (order)
            return by->is_descending ? -order : order;
    }
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void append(EventCache *cache, const Record *event)
{
    Bucket *bucket = expire(cache, find_bucket(cache, event));
    if (bucket && cache->event_limit && bucket->arrivals.length >= cache->event_limit)
        bucket = make_room(cache, bucket, cache->options->is_jumping);
    bucket = bucket ? bucket : bucket_new(cache, event);
    Cached *cached = g_new(Cached, 1);
    *cached = (Cached){{.data = cached},
                       .bucket = bucket,
                       .event = record_retain(event),
                       .time = cache->machine->now,
                       .serial = ++cache->last_serial};
    g_queue_push_tail_link(&bucket->arrivals, &cached->arrival);
    cached->position = cache->options->order.count
                           ? g_sequence_insert_sorted(bucket->ordered, cached, compare_cached, cache)
                           : g_sequence_append(bucket->ordered, cached);
    for (uint32_t i = 0; i < cache->running.count; i++)
        accumulator_add(bucket->accumulators[i], argument_of(cache, i, cached));
    if (!cache->keys.key.count)
        return;
    cached->entry = table_add(&cache->keys, table_key(&cache->keys, event->fields), record_retain(event));
    *ANNEX_ITEM(Cached *, &cache->by_key, cached->entry) = cached;
}

// Only a coalescing cache has keys. There an event takes the place of the one before it, in whichever bucket.
static void store(EventCache *cache, const Record *event)
{
    const EntryId earlier = table_find(&cache->keys, table_key(&cache->keys, event->fields));
    if (earlier)
        drop(cache, *ANNEX_ITEM(Cached *, &cache->by_key, earlier));
    if (!cache->keys.key.count || (event->opcode != OPCODE_DELETE && event->opcode != OPCODE_SAFEDELETE))
        append(cache, event);
}

static const Record *followed_row(const EventCache *cache)
{
    return cache->follows_rows ? cache->machine->rows[cache_source(cache)] : NULL;
}

static void choose_bucket(EventCache *cache, const Record *row)
{
    Record *before = cache->current;
    cache->current = record_retain(row);
    record_release(before);
    expire(cache, find_bucket(cache, row));
}

// cacheSize() and expireCache() may be given null.
static Bucket *current_bucket(EventCache *cache)
{
    if (!cache)
        return NULL;
    const Record *row = followed_row(cache);
    return find_bucket(cache, row && row != cache->chosen_over ? row : cache->current);
}

void cache_take_event(EventCache *cache, const Record *event)
{
    choose_bucket(cache, event);
    if (!cache->options->is_manual)
        store(cache, event);
}

void cache_follow_rows(EventCache *cache)
{
    cache->follows_rows = true;
    cache->chosen_over = NULL;
}

uint32_t cache_source(const EventCache *cache)
{
    return cache->options->input.index;
}

static void cache_free(void *data)
{
    EventCache *cache = data;
    for (EntryId id; (id = table_next(&cache->buckets, 0));)
        make_room(cache, *ANNEX_ITEM(Bucket *, &cache->by_bucket, id), true);
    record_release(cache->current);
    table_finish(&cache->buckets);
    table_finish(&cache->keys);
    annex_finish(&cache->by_bucket);
    annex_finish(&cache->by_key);
}

EventCache *compiler_cache(Compiler *compiler, const Variable *variable)
{
    Value *place = compiler_place(compiler, variable);
    if (!value_is_null(*place))
        return place->cache;
    Arena *arena = &compiler->machine->arena;
    const Cache *options = variable->type->cache;
    const Indexes key = variable->type->schema->key;
    EventCache *cache = NEW(arena, EventCache);
    *place = (Value){.cache = cache, .kind = TYPE_CACHE};
    *cache = (EventCache){compiler->machine, options, compile_expr(compiler, options->event_limit),
                          compile_expr(compiler, options->second_limit)};
    cache->buckets.key = options->has_bucket_list ? (Indexes){0} : key;
    cache->keys.key = options->is_coalescing ? key : (Indexes){0};
    FOR_EACH (column, options->bucket)
        ARRAY_PUSH(arena, cache->buckets.key, column->index);
    machine_keep(compiler->machine, arena_format(arena, "cache %p", (void *)cache), cache, cache_free);
    ARRAY_PUSH(arena, compiler->caches, cache);
    return cache;
}

void cache_start(EventCache *cache)
{
    if (cache->event_code)
        cache->event_limit = positive_amount(cache->event_code, cache->machine);
    if (cache->second_code && __builtin_mul_overflow(positive_amount(cache->second_code, cache->machine),
                                                     G_USEC_PER_SEC, &cache->lifetime))
        cache->lifetime = 0;
}

static uint32_t size_of(const Bucket *bucket)
{
    return bucket ? bucket->arrivals.length : 0;
}

typedef struct CacheAggregate {
    EventCache *cache;
    const Aggregate *aggregate;
    uint32_t running; // its number among the cache's, or NOT_FOUND
} CacheAggregate;

// The bucket's events in order, held, since an argument's code may change the cache.
static const List *events_of(const Bucket *bucket, Machine *machine)
{
    List *events = machine_adopt(machine, list_new(TYPE_LIST)).list;
    for (GSequenceIter *at = bucket ? g_sequence_get_begin_iter(bucket->ordered) : NULL;
         at && !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at))
        list_append(events, value_of_record(((const Cached *)g_sequence_get(at))->event));
    return events;
}

static Value fold(const Aggregate *aggregate, const List *events, Machine *machine)
{
    g_autofree Member *members = g_new(Member, events->count);
    g_autofree Value *values = g_new(Value, (size_t)events->count * aggregate->count + 1);
    Member head = {&head, &head};
    const Record *outer = machine->cached_row;
    for (size_t row = 0; row < events->count; row++) {
        machine->cached_row = events->items[row].record;
        for (uint32_t i = 0; i < aggregate->count; i++)
            values[row * aggregate->count + i] = evaluate(aggregate->arguments[i], machine);
        members[row].values = &values[row * aggregate->count];
        member_append(&head, &members[row]);
    }
    machine->cached_row = outer;
    return machine->fault.is_set ? NULL_VALUE : aggregate_fold(aggregate, &head, machine);
}

static Value aggregate_bucket(const Closure *closure, Machine *machine)
{
    const CacheAggregate *call = closure->data;
    const Bucket *bucket = current_bucket(call->cache);
    if (bucket && call->running != NOT_FOUND)
        return machine_hold(machine, accumulator_result(bucket->accumulators[call->running], machine));
    if (!machine_spend(machine, closure->expr->pos, size_of(bucket) / LIMIT_ROWS_PER_STEP))
        return NULL_VALUE;
    return machine_hold(machine, fold(call->aggregate, events_of(bucket, machine), machine));
}

static bool is_cache_variable(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr->kind == EXPR_VARIABLE && expr->type->kind == TYPE_CACHE;
}

static bool is_cached_column(const Expr *expr, void *other_than)
{
    return expr->kind == EXPR_FIELD && is_cache_variable(expr->operands[0], NULL) &&
           expr->operands[0]->variable != other_than;
}

static bool may_keep_running(const Aggregate *aggregate)
{
    Accumulator *trial = aggregate->count == 1 && is_cached_column(aggregate->arguments[0]->expr, NULL)
                             ? accumulator_new(aggregate)
                             : NULL;
    const bool has_state = trial != NULL;
    g_clear_pointer(&trial, accumulator_free);
    return has_state;
}

const Closure *compile_cache_aggregate(Compiler *compiler, const Aggregate *aggregate)
{
    Arena *arena = &compiler->machine->arena;
    const Expr *expr = aggregate->expr, *column = expr_find(expr, is_cached_column, NULL);
    if (!column || expr_find(expr, is_cached_column, column->operands[0]->variable))
        return compile_obstacle(compiler, expr, "an aggregate function does not keep to one event cache");
    CacheAggregate call = {compiler_cache(compiler, column->operands[0]->variable), aggregate, NOT_FOUND};
    if (may_keep_running(aggregate)) {
        call.running = call.cache->running.count;
        ARRAY_PUSH(arena, call.cache->running, aggregate);
    }
    Closure *closure = closure_new(compiler, expr, aggregate_bucket, 0);
    closure->data = CLONE(arena, CacheAggregate, &call);
    return closure;
}

static Value cache_size(const Call *call)
{
    return value_of(TYPE_INTEGER, size_of(current_bucket(call->arguments[0].cache)));
}

// The event that the second argument numbers, or null.
static Cached *numbered(const Call *call)
{
    const Bucket *bucket = current_bucket(call->arguments[0].cache);
    const int64_t index = call->arguments[1].integer;
    return index >= 0 && index < size_of(bucket)
               ? g_sequence_get(g_sequence_get_iter_at_pos(bucket->ordered, (int)index))
               : NULL;
}

static Value get_cache(const Call *call)
{
    const Cached *cached = numbered(call);
    return machine_hold(call->machine, value_of_record(cached ? cached->event : NULL));
}

static Value delete_cache(const Call *call)
{
    Cached *cached = numbered(call);
    const Value was_there = value_of(TYPE_INTEGER, cached != NULL);
    if (cached)
        drop(call->arguments[0].cache, cached);
    return was_there;
}

static Value insert_cache(const Call *call)
{
    if (machine_spend(call->machine, call->expr->pos, LIMIT_STEPS_PER_ROW))
        store(call->arguments[0].cache, call->arguments[1].record);
    return value_of(TYPE_INTEGER, 1);
}

static Value key_cache(const Call *call)
{
    EventCache *cache = call->arguments[0].cache;
    choose_bucket(cache, call->arguments[1].record);
    cache->chosen_over = followed_row(cache);
    return value_of(TYPE_INTEGER, 1);
}

static Value expire_cache(const Call *call)
{
    EventCache *cache = call->arguments[0].cache;
    Bucket *bucket = current_bucket(cache);
    const uint32_t before = size_of(bucket);
    return value_of(TYPE_INTEGER, before - size_of(expire(cache, bucket)));
}

const FunctionRow cache_functions[] = {
    {FN_CACHE_SIZE, cache_size},
    {FN_GET_CACHE, get_cache},
    {FN_DELETE_CACHE, delete_cache},
    {FN_INSERT_CACHE, insert_cache},
    {FN_KEY_CACHE, key_cache},
    {FN_EXPIRE_CACHE, expire_cache},
    {0},
};
