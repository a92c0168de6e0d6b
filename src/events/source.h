// Events from files of any form, merged by time, in constant memory.
#ifndef EVENTS_SOURCE_H
#define EVENTS_SOURCE_H

#include "events/event.h"

typedef struct EventOptions {
    const char *encoding;    // of files that declare none; null for UTF-8
    const char *date_format; // for strptime; null for 2010-05-04T12:00:01
    bool hides_values;       // a message about a value does not quote it
    // Gets the batches in order, perhaps on another thread, which may use the context meanwhile. It returns
    // false if it wants no more.
    bool (*consume)(const EventBatch *batch, void *data);
    // Tells whether to pass over a header's column that the input lacks. May be null.
    bool (*drops)(const char *column, void *data);
    void *data;
} EventOptions;

// Each path is a file, a folder, NAME=FILE or "-", and a null follows the last. If any file has a time, the
// first event only sets the clock. Returns false if the consumer did, or after a fatal finding.
bool events_read(Context *context, const EventInputs *inputs, const char *const *paths,
                 const EventOptions *options);

// Reads the rows of one element, such as `run --out` writes, as events for input 0.
bool events_read_dump(Context *context, EventInput element, const char *path, const EventOptions *options);

#endif
