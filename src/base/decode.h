// The one place where bytes become UTF-8 text, for a whole file or a piece at a time.
#ifndef BASE_DECODE_H
#define BASE_DECODE_H

#include <glib.h>
#include <stdbool.h>

// Bytes as a file holds them. A NUL follows, unless a function says otherwise.
typedef struct Bytes {
    const char *data;
    size_t length;
} Bytes;

typedef struct Decoder {
    char *encoding;   // as chosen
    GIConv converter; // null for UTF-8
} Decoder;

// A byte order mark at `start` decides; else `encoding`; else UTF-8, whose mark is taken off `start`.
// False if there is no such encoding. It must be finished either way.
bool decoder_init(Decoder *decoder, Bytes *start, const char *encoding);
void decoder_finish(Decoder *decoder);

// Moves whole characters from `bytes` to the end of `text`. The first bytes of a character stay behind for
// the next piece, unless this is the last. False at bytes that are not text, which a NUL never is.
bool decoder_append(Decoder *decoder, Bytes *bytes, bool is_last, GString *text);

// How many of the bytes, from the first on, are UTF-8 text as they stand.
size_t utf8_length_of(Bytes bytes);

// The length of the LF, CRLF or CR at this place, or 0.
static inline size_t line_end_length(const char *text)
{
    return text[0] == '\r' ? 1 + (text[1] == '\n') : text[0] == '\n';
}

#endif
