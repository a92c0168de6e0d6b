// A file as UTF-8 text, a piece at a time.
#ifndef EVENTS_TEXT_STREAM_H
#define EVENTS_TEXT_STREAM_H

#include "base/source.h"

typedef enum TextFault { TEXT_SOUND, TEXT_UNREADABLE, TEXT_UNKNOWN_ENCODING, TEXT_BAD_BYTES } TextFault;

typedef struct TextStream {
    int descriptor; // of a regular file; not owned
    off_t offset;
    Decoder decoder;
    bool is_declared; // the encoding, by XML
    char *raw;
    size_t raw_length;
    GString *text;
    const char *next, *end; // the text that has not been taken; a NUL follows it
    const char *next_cr;    // the first carriage return in that, or `end`
    uint64_t line;          // that `next` is in
    bool has_ended;
    TextFault fault; // it lies at `end`
    int error_number;
} TextStream;

// A byte order mark decides; else an XML declaration; else `encoding`; else UTF-8. The start of the text is
// then at `next`, to be looked at.
void text_stream_init(TextStream *stream, int descriptor, const char *encoding);
void text_stream_finish(TextStream *stream);

// Takes the rest of a line with its end, which is LF, CRLF or CR; or a part of a very long one. It is empty
// at the end of the text, and at a fault.
Bytes text_stream_line(TextStream *stream);

// Takes all that is at hand, with LF in place of a lone CR, which libxml2 does not count as a line.
Bytes text_stream_piece(TextStream *stream);

// Gives back the piece that was last taken, from this place on.
void text_stream_put_back(TextStream *stream, const char *from);

// Reads on until it meets a short word, in any case.
bool text_stream_find(TextStream *stream, const char *word);

#endif
