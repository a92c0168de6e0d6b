#include "events/text_stream.h"

#include "aleri/xml.h"

#include <errno.h>
#include <unistd.h>

enum { RAW_SIZE = 1 << 16 };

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

static void decode_raw(TextStream *stream)
{
    Bytes left = {stream->raw, stream->raw_length};
    if (!decoder_append(&stream->decoder, &left, stream->has_ended, stream->text) && !stream->fault)
        stream->fault = TEXT_BAD_BYTES;
    memmove(stream->raw, left.data, stream->raw_length = left.length);
}

// Adds text to the few bytes that may be left. False if there is no more.
static bool refill(TextStream *stream)
{
    GString *text = g_string_erase(stream->text, 0, stream->next - stream->text->str);
    const size_t kept = text->len;
    while (text->len == kept && !stream->fault && !stream->has_ended) {
        read_raw(stream);
        decode_raw(stream);
    }
    stream->next = text->str;
    stream->end = text->str + text->len;
    stream->next_cr = strchrnul(text->str, '\r');
    return text->len > kept;
}

static void choose_encoding(TextStream *stream, const char *encoding)
{
    read_raw(stream);
    Context scratch = {0};
    Bytes bytes = {stream->raw, stream->raw_length};
    const char *declared = xml_declared_encoding(&scratch, bytes);
    if (!decoder_init(&stream->decoder, &bytes, declared ? declared : encoding))
        stream->fault = TEXT_UNKNOWN_ENCODING;
    stream->is_declared = declared;
    context_finish(&scratch);
    stream->offset = bytes.data - stream->raw;
    stream->raw_length = 0;
}

void text_stream_init(TextStream *stream, int descriptor, const char *encoding)
{
    *stream = (TextStream){descriptor, .raw = g_malloc(RAW_SIZE + 1), .text = g_string_new(NULL), .line = 1};
    stream->next = stream->text->str;
    choose_encoding(stream, encoding);
    refill(stream);
}

void text_stream_finish(TextStream *stream)
{
    decoder_finish(&stream->decoder);
    g_free(stream->raw);
    g_string_free(stream->text, true);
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
        end += line_end_length(end);
        stream->line++;
    }
    stream->next = end;
    return (Bytes){start, (size_t)(end - start)};
}

static uint64_t count_line_feeds(const char *text)
{
    uint64_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

Bytes text_stream_piece(TextStream *stream)
{
    if (stream->end - stream->next <= 1)
        refill(stream);
    char *start = stream->text->str + (stream->next - stream->text->str);
    const bool return_waits = stream->end - start > 1 && stream->end[-1] == '\r';
    stream->next = stream->end - return_waits;
    for (char *c = start; (c = memchr(c, '\r', (size_t)(stream->next - c))); c++)
        *c = c[1] == '\n' ? '\r' : '\n';
    stream->line += count_line_feeds(start);
    return (Bytes){start, (size_t)(stream->next - start)};
}

void text_stream_put_back(TextStream *stream, const char *from)
{
    stream->line -= count_line_feeds(from);
    stream->next = from;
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
