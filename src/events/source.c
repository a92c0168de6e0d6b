// Puts the events of many files in order, and hands them to the consumer's thread in batches.
#include "events/reader.h"

#include "base/relay.h"

// Small enough to stay in the cache between the two threads.
enum { BATCH_EVENTS = 2048, BATCH_BYTES = 1 << 20 };

typedef struct EventSource {
    Reading reading;
    EventFiles files;
    Relay relay;
    EventBatch *batch;
    off_t total_bytes, read_bytes, batch_start;
    gint is_refused;
} EventSource;

// A file that has times, and when its next event is due. One with no time follows the event before it.
typedef struct Lane {
    Reader *reader;
    int64_t time;
} Lane;

// It never refuses a batch, as the values of each must be released.
static bool consume(void *contents, void *data)
{
    EventSource *source = data;
    const EventBatch *batch = contents;
    const EventOptions *options = source->reading.options;
    if (batch->count && !g_atomic_int_get(&source->is_refused) && !options->consume(batch, options->data))
        g_atomic_int_set(&source->is_refused, true);
    const EventInputs inputs = *source->reading.inputs;
    for (uint32_t i = 0; batch->has_objects && i < batch->count; i++)
        event_release(&inputs, &batch->events[i]);
    return true;
}

static void start_batch(EventSource *source)
{
    Batch *batch = relay_batch(&source->relay);
    batch->contents = source->batch = NEW(&batch->arena, EventBatch);
    source->batch->events = NEW_MANY(&batch->arena, InputEvent, BATCH_EVENTS);
    source->batch->progress = MIN((double)source->read_bytes / (double)MAX(source->total_bytes, 1), 1);
    source->batch_start = source->read_bytes;
}

// Takes the event's values over. False if no more is wanted.
static bool emit(EventSource *source, InputEvent *event)
{
    InputEvent *copy = &source->batch->events[source->batch->count++];
    *copy = *event;
    Arena *arena = &relay_batch(&source->relay)->arena;
    const uint32_t width = event_width(source->reading.inputs, event);
    copy->values = NEW_MANY(arena, Value, width);
    for (uint32_t i = 0; i < width; i++) {
        const Value value = copy->values[i] = value_lend(arena, event->values[i]);
        if (value_is_object(value) && value.kind != TYPE_STRING)
            source->batch->has_objects = true;
    }
    event->input = CLOCK_ONLY;
    if (source->batch->count < BATCH_EVENTS && source->read_bytes - source->batch_start < BATCH_BYTES)
        return true;
    relay_pass(&source->relay);
    start_batch(source);
    return !g_atomic_int_get(&source->is_refused);
}

static bool advance(EventSource *source, Reader *reader)
{
    const off_t before = reader->stream.offset;
    const bool has_event = reader_next(reader);
    source->read_bytes += reader->stream.offset - before;
    return has_event;
}

static bool is_going(EventSource *source)
{
    return !source->reading.fault.message && !g_atomic_int_get(&source->is_refused);
}

// A search for a word spares most files from being parsed twice.
static bool find_first_time(Reading *reading, const EventFile *file, int64_t *time)
{
    Reader *reader = reader_open(reading, file);
    const char *word = reader->time_word;
    const bool may_have_time = word && (!*word || text_stream_find(&reader->stream, word));
    reader_close(reader);
    if (!may_have_time)
        return false;
    reader = reader_open(reading, file);
    bool has_time = false;
    while (!has_time && reader_next(reader))
        has_time = reader->event.has_time;
    *time = reader->event.time;
    reader_close(reader);
    return has_time;
}

static void read_whole(EventSource *source, const EventFile *file)
{
    Reader *reader = reader_open(&source->reading, file);
    while (advance(source, reader) && emit(source, &reader->event))
        continue;
    reader_close(reader);
}

// Files that tie go in the order given.
static int compare_lanes(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Lane *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->reader->file > b->reader->file) - (a->reader->file < b->reader->file);
}

static void close_lane(void *lane)
{
    reader_close(((Lane *)lane)->reader);
}

static void move_on(EventSource *source, GSequenceIter *place)
{
    Lane *lane = g_sequence_get(place);
    if (!advance(source, lane->reader)) {
        g_sequence_remove(place);
    } else if (lane->reader->event.has_time && lane->reader->event.time > lane->time) {
        lane->time = lane->reader->event.time;
        g_sequence_sort_changed(place, compare_lanes, NULL);
    }
}

static void merge(EventSource *source, const bool *has_times)
{
    g_autoptr(GSequence) lanes = g_sequence_new(close_lane);
    for (uint32_t i = 0; i < source->files.count && is_going(source); i++) {
        if (!has_times[i])
            continue;
        Lane *lane = NEW(&source->reading.arena, Lane);
        *lane = (Lane){reader_open(&source->reading, &source->files.items[i]), INT64_MIN};
        move_on(source, g_sequence_insert_sorted(lanes, lane, compare_lanes, NULL));
    }
    while (!g_sequence_is_empty(lanes) && is_going(source)) {
        GSequenceIter *first = g_sequence_get_begin_iter(lanes);
        if (emit(source, &((Lane *)g_sequence_get(first))->reader->event))
            move_on(source, first);
    }
}

static void read_files(EventSource *source)
{
    bool *has_times = NEW_MANY(&source->reading.arena, bool, source->files.count);
    InputEvent start = {CLOCK_ONLY, .time = INT64_MAX};
    for (uint32_t i = 0; i < source->files.count && is_going(source); i++) {
        int64_t time = 0;
        has_times[i] = find_first_time(&source->reading, &source->files.items[i], &time);
        start.has_time |= has_times[i];
        start.time = has_times[i] ? MIN(start.time, time) : start.time;
        source->total_bytes += source->files.items[i].size;
    }
    source->relay = (Relay){consume, source};
    start_batch(source);
    if (start.has_time)
        emit(source, &start);
    for (uint32_t i = 0; i < source->files.count && is_going(source); i++)
        if (!has_times[i])
            read_whole(source, &source->files.items[i]);
    merge(source, has_times);
    relay_drain(&source->relay);
    relay_finish(&source->relay);
}

static bool conclude(Context *context, EventSource *source, bool has_files)
{
    if (has_files)
        read_files(source);
    event_files_finish(&source->files);
    // How far the reader had run ahead of a consumer that stopped is a matter of chance.
    if (source->is_refused)
        source->reading.fault.message = NULL;
    return reading_finish(&source->reading, context) && has_files && !source->is_refused;
}

bool events_read(Context *context, const EventInputs *inputs, const char *const *paths,
                 const EventOptions *options)
{
    EventSource source = {0};
    reading_init(&source.reading, inputs, options);
    bool has_files = true;
    for (; paths && *paths && has_files; paths++)
        has_files = event_files_add_path(context, &source.reading, *paths, &source.files);
    return conclude(context, &source, has_files);
}

bool events_read_dump(Context *context, EventInput element, const char *path, const EventOptions *options)
{
    const EventInputs inputs = {&element, 1};
    EventSource source = {0};
    reading_init(&source.reading, &inputs, options);
    return conclude(context, &source,
                    event_files_add(context, (EventFile){path, .is_addressed = true}, &source.files));
}
