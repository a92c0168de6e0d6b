// What the readers of the three forms share. They run beside the consumer's thread, so they never touch the
// context: the first fault is kept, and reported when all is over.
#ifndef EVENTS_READER_H
#define EVENTS_READER_H

#include "events/source.h"
#include "events/text_stream.h"

// What a header's cell or an attribute stands for, if not for the column of that number.
enum { FIELD_OPCODE = -1, FIELD_FLAGS = -2, FIELD_TIME = -3, FIELD_BLANK = -4, FIELD_UNKNOWN = -5 };

// Follows the opcode's letter in tagged CSV, which has no place for flags.
#define SHINE_SUFFIX "+shine"
#define TIME_TAG "@time"

// Finds a name as it is spelt, or else in any case if that leaves no doubt.
typedef struct NameIndex {
    GHashTable *exact, *folded;
} NameIndex;

typedef struct EventFile {
    const char *path;  // as diagnostics show it
    int spool;         // the copy of a pipe, or -1
    uint32_t input;    // that the file's name or NAME= gives; or NOT_FOUND
    bool is_addressed; // by NAME=
    off_t size;
} EventFile;
typedef ARRAY(EventFile) EventFiles;

// One pass over some files.
typedef struct Reading {
    const EventInputs *inputs;
    const EventOptions *options;
    NameIndex input_names, *column_names; // the second for each input, made when first needed
    uint32_t widest;
    Arena arena;
    Diagnostic fault; // has no message while there is none
} Reading;

void reading_init(Reading *reading, const EventInputs *inputs, const EventOptions *options);

// Reports the fault, and tells whether there was none.
bool reading_finish(Reading *reading, Context *context);

// NOT_FOUND if there is none.
uint32_t reading_find_input(const Reading *reading, const char *name);
int reading_find_field(Reading *reading, uint32_t input, const char *name);

// For advice: "The inputs are: a, b."
const char *reading_list_inputs(Reading *reading);

typedef struct Reader Reader;

typedef struct ReaderForm {
    // Fills in `reader->event`. False at the end, and after a fault.
    bool (*next)(Reader *reader);
    void (*finish)(Reader *reader);
} ReaderForm;

struct Reader {
    Reading *reading;
    const EventFile *file;
    TextStream stream;
    const ReaderForm *form;
    void *state;              // the form's
    const char *time_word;    // that the text has wherever it gives a time; null if it can give none
    bool may_group_by_points; // the file may come from where 1.000 is a thousand
    InputEvent event;         // owns its values until someone takes them and sets `input` to CLOCK_ONLY
};

// Never null; after a fault, it gives no events.
Reader *reader_open(Reading *reading, const EventFile *file);
bool reader_next(Reader *reader);
void reader_close(Reader *reader);

// All of these return false after a fault, which lies at `event.line`.
bool reader_fail(Reader *reader, const char *help, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool reader_fail_on_field(Reader *reader, uint32_t input, const char *name);
bool reader_check_text(Reader *reader);

// Starts an event whose values are all null.
void reader_start_event(Reader *reader, uint32_t input);
bool reader_start_named_event(Reader *reader, const char *name);

// The text ends in a NUL. That of FIELD_UNKNOWN is passed over.
bool reader_set_field(Reader *reader, int field, Bytes text);

// 0 if the text is no opcode.
Opcode opcode_from_text(const char *text);

// csv_reader.c and xml_reader.c: each sets `form`, `state` and `time_word`.
void csv_reader_start(Reader *reader);
void xml_reader_start(Reader *reader);

// paths.c: each reports a failure to the context, and returns false.
bool event_files_add_path(Context *context, Reading *reading, const char *path, EventFiles *files);
bool event_files_add(Context *context, EventFile file, EventFiles *files);
void event_files_finish(const EventFiles *files);

#endif
