#include "events/text_stream.h"

#include "aleri/xml.h"

#include <errno.h>
#include <unistd.h>

// No byte becomes more than four. The slack holds what is carried over from the piece before.
enum { RAW_SIZE = 1 << 16, SLACK = 64, TEXT_SIZE = 4 * RAW_SIZE + SLACK };

static void read_raw(TextStream *stream)
{
    const ssize_t count = TEMP_FAILURE_RETRY(pread(stream->descriptor, stream->raw + stream->raw_length,
                                                   RAW_SIZE - stream->raw_length, stream->offset));
    if (count < 0) {
        stream->fault = TEXT_UNREADABLE;
        stream->error_number = errno;
    }
    stream->has_ended = count <= 0;
    stream->offset += MAX(count, 0);
    stream->raw_length += (size_t)MAX(count, 0);
    stream->raw[stream->raw_length] = '\0';
}

// Moves whole, valid characters from `raw` to `out`, and returns their end. The first bytes of a character
// stay behind for the next time.
static char *decode(TextStream *stream, char *out)
{
    char *in = stream->raw;
    const char *valid_end;
    gsize left = stream->raw_length;
    bool is_bad;
    if (stream->converter) {
        char *start = out;
        gsize room = TEXT_SIZE - SLACK;
        is_bad = g_iconv(stream->converter, &in, &left, &out, &room) == (gsize)-1 && errno == EILSEQ;
        is_bad |= !g_utf8_validate_len(start, (gsize)(out - start), &valid_end);
        out = start + (valid_end - start);
    } else {
        g_utf8_validate_len(in, left, &valid_end);
        out = mempcpy(out, in, (size_t)(valid_end - in));
        left -= (gsize)(valid_end - in);
        in += valid_end - in;
        is_bad = left >= 4;
    }
    if (!stream->fault && (is_bad || (left && stream->has_ended)))
        stream->fault = TEXT_BAD_BYTES;
    memmove(stream->raw, in, stream->raw_length = left);
    return out;
}

// Adds text to the few bytes that may be left. False if there is no more.
static bool refill(TextStream *stream)
{
    const size_t kept = (size_t)(stream->end - stream->next);
    char *start = (char *)memmove(stream->text, stream->next, kept) + kept, *end = start;
    while (end == start && !stream->fault && !stream->has_ended) {
        read_raw(stream);
        end = decode(stream, start);
    }
    *end = '\0';
    stream->next = stream->text;
    stream->end = end;
    stream->next_cr = strchrnul(stream->text, '\r');
    return end > start;
}

static void choose_encoding(TextStream *stream, const char *encoding)
{
    read_raw(stream);
    Context scratch = {0};
    Bytes bytes = {stream->raw, stream->raw_length};
    const char *declared = xml_declared_encoding(&scratch, bytes);
    encoding = source_choose_encoding(&bytes, declared ? declared : encoding);
    stream->encoding = g_strdup(encoding ? encoding : "UTF-8");
    context_finish(&scratch);
    stream->offset = bytes.data - stream->raw;
    stream->raw_length = 0;
}

void text_stream_init(TextStream *stream, int descriptor, const char *encoding)
{
    *stream = (TextStream){descriptor, .raw = g_malloc(RAW_SIZE + 1), .text = g_malloc(TEXT_SIZE), .line = 1};
    stream->next = stream->end = stream->text;
    choose_encoding(stream, encoding);
    if (g_ascii_strcasecmp(stream->encoding, "UTF-8") != 0) {
        GIConv converter = g_iconv_open("UTF-8", stream->encoding);
        if ((intptr_t)converter == -1)
            stream->fault = TEXT_UNKNOWN_ENCODING;
        else
            stream->converter = converter;
    }
    refill(stream);
}

void text_stream_finish(TextStream *stream)
{
    if (stream->converter)
        g_iconv_close(stream->converter);
    g_free((char *)stream->encoding);
    g_free(stream->raw);
    g_free(stream->text);
}

Bytes text_stream_line(TextStream *stream)
{
    // A carriage return at the very end waits, as a line feed may follow.
    if (stream->end - stream->next <= 1)
        refill(stream);
    const char *start = stream->next;
    if (stream->next_cr < start)
        stream->next_cr = strchrnul(start, '\r');
    const char *end = memchr(start, '\n', (size_t)(stream->next_cr - start));
    end = end ? end : stream->next_cr;
    if (*end == '\n' || (*end == '\r' && (end + 1 < stream->end || end == start))) {
        end += end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        stream->line++;
    }
    stream->next = end;
    return (Bytes){start, (size_t)(end - start)};
}

Bytes text_stream_piece(TextStream *stream)
{
    if (stream->next == stream->end)
        refill(stream);
    const Bytes piece = {stream->next, (size_t)(stream->end - stream->next)};
    for (const char *c = piece.data; (c = strchr(c, '\n')); c++)
        stream->line++;
    stream->next = stream->end;
    return piece;
}

bool text_stream_find(TextStream *stream, const char *word)
{
    const size_t length = strlen(word);
    const char initials[] = {g_ascii_tolower(*word), g_ascii_toupper(*word), '\0'};
    do {
        for (const char *c = stream->next; (c = strpbrk(c, initials)); c++)
            if (g_ascii_strncasecmp(c, word, length) == 0)
                return true;
        stream->next = stream->end - MIN(length, (size_t)(stream->end - stream->next));
    } while (refill(stream));
    return false;
}
