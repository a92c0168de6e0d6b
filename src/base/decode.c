#include "base/decode.h"

#include <errno.h>
#include <libxml/encoding.h>

static const char utf8_mark[] = "\xEF\xBB\xBF";

enum { LONGEST_CHARACTER = 4 };

static const char *choose_encoding(Bytes *start, const char *encoding)
{
    const xmlCharEncoding mark =
        xmlDetectCharEncoding((const xmlChar *)start->data, (int)MIN(start->length, 2));
    if (mark == XML_CHAR_ENCODING_UTF16LE || mark == XML_CHAR_ENCODING_UTF16BE)
        return "UTF-16"; // under this name, iconv takes either mark and drops it
    if (strncmp(start->data, utf8_mark, strlen(utf8_mark)) != 0)
        return encoding ? encoding : "UTF-8";
    *start = (Bytes){start->data + strlen(utf8_mark), start->length - strlen(utf8_mark)};
    return "UTF-8";
}

bool decoder_init(Decoder *decoder, Bytes *start, const char *encoding)
{
    *decoder = (Decoder){g_strdup(choose_encoding(start, encoding))};
    if (g_ascii_strcasecmp(decoder->encoding, "UTF-8") == 0)
        return true;
    GIConv converter = g_iconv_open("UTF-8", decoder->encoding);
    decoder->converter = (intptr_t)converter == -1 ? NULL : converter;
    return decoder->converter;
}

void decoder_finish(Decoder *decoder)
{
    g_clear_pointer(&decoder->converter, g_iconv_close);
    g_clear_pointer(&decoder->encoding, g_free);
}

size_t utf8_length_of(Bytes bytes)
{
    const char *end;
    g_utf8_validate_len(bytes.data, bytes.length, &end);
    return (size_t)(end - bytes.data);
}

// With null data, it gives up the letter that an encoding such as Windows-1255 holds back for an accent.
static bool convert(GIConv converter, Bytes *bytes, GString *text)
{
    int fault;
    do {
        char buffer[1 << 15], *out = buffer;
        gsize room = sizeof buffer;
        fault =
            g_iconv(converter, (char **)&bytes->data, &bytes->length, &out, &room) == (gsize)-1 ? errno : 0;
        const Bytes made = {buffer, (size_t)(out - buffer)};
        const size_t length = utf8_length_of(made);
        g_string_append_len(text, buffer, (gssize)length);
        if (length < made.length)
            return false;
    } while (fault == E2BIG);
    return fault != EILSEQ;
}

bool decoder_append(Decoder *decoder, Bytes *bytes, bool is_last, GString *text)
{
    if (decoder->converter)
        return convert(decoder->converter, bytes, text) &&
               (!is_last || (!bytes->length && convert(decoder->converter, &(Bytes){0}, text)));
    const size_t length = utf8_length_of(*bytes);
    g_string_append_len(text, bytes->data, (gssize)length);
    *bytes = (Bytes){bytes->data + length, bytes->length - length};
    return is_last ? !bytes->length : bytes->length < LONGEST_CHARACTER;
}
