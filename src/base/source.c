#include "base/source.h"

#include "base/diagnostic.h"
#include "base/digest.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/encoding.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *shown_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static bool report_too_large(Context *context, const char *path)
{
    report_file(context, DIAG_LIMIT, path, "the input is larger than the limit of %d MiB",
                LIMIT_SOURCE_BYTES >> 20);
    return false;
}

static bool report_unreadable(Context *context, const char *path)
{
    report_file(context, DIAG_UNREADABLE, path, "cannot read the file: %s", strerror(errno));
    return false;
}

// Not g_file_get_contents: it has no size limit, and a pipe or a device has no end to be known beforehand.
static bool read_all(Context *context, const char *path, int descriptor, Bytes *bytes)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return report_unreadable(context, path);
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 1 << 16;
    if (capacity > LIMIT_SOURCE_BYTES)
        return report_too_large(context, path);
    char *data = arena_alloc(&context->source_arena, capacity);
    size_t length = 0;
    for (ssize_t count; (count = read(descriptor, data + length, capacity - length)) != 0;) {
        if (count < 0 && errno != EINTR)
            return report_unreadable(context, path);
        length += (size_t)MAX(count, 0);
        if (length < capacity)
            continue;
        if (capacity >= LIMIT_SOURCE_BYTES)
            return report_too_large(context, path);
        capacity *= 2;
        data = memcpy(arena_alloc(&context->source_arena, capacity), data, length);
    }
    *bytes = (Bytes){data, length};
    digest_add(context, path, data, length);
    return true;
}

void source_hold(Context *context, const char *path, Bytes bytes)
{
    if (!context->held_files)
        context->held_files = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(context->held_files, (char *)path, CLONE(&context->arena, Bytes, &bytes));
}

const Bytes *source_held(const Context *context, const char *path)
{
    return context->held_files ? g_hash_table_lookup(context->held_files, path) : NULL;
}

bool source_copy_bytes(Context *context, const char *path, Bytes given, Bytes *bytes)
{
    if (given.length >= LIMIT_SOURCE_BYTES)
        return report_too_large(context, path);
    *bytes = (Bytes){arena_string(&context->source_arena, given.data, given.length), given.length};
    digest_add(context, path, given.data, given.length);
    return true;
}

bool source_read_bytes(Context *context, const char *path, Bytes *bytes)
{
    const Bytes *held = source_held(context, path);
    if (held)
        return source_copy_bytes(context, path, *held, bytes);
    if (strcmp(path, "-") == 0)
        return read_all(context, shown_path(path), STDIN_FILENO, bytes);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return report_unreadable(context, path);
    const bool ok = read_all(context, path, descriptor, bytes);
    close(descriptor);
    return ok;
}

SourceFile *source_add(Context *context, const char *path, const char *text, size_t length)
{
    const SourceFile *last = context->files.count ? ARRAY_LAST(context->files) : NULL;
    SourceFile *file = NEW(&context->arena, SourceFile);
    *file = (SourceFile){
        .path = arena_format(&context->arena, "%s", shown_path(path)),
        .text = text,
        .length = (uint32_t)length,
        .start = last ? last->start + last->length + 1 : 1,
    };
    ARRAY_PUSH(&context->arena, context->files, file);
    return file;
}

// Reports at the end of the part that could be read.
static void report_bad_bytes(Context *context, const char *path, Bytes readable, const char *encoding)
{
    const char *text = arena_string(&context->arena, readable.data, readable.length);
    const SourceFile *file = source_add(context, path, text, readable.length);
    report(context, DIAG_ENCODING, file->start + file->length, "the bytes here are not %s text", encoding);
}

static bool convert_to_utf8(Context *context, const char *path, Bytes *bytes, const char *encoding)
{
    g_autoptr(GError) error = NULL;
    gsize used = 0, length = 0;
    g_autofree char *text =
        g_convert(bytes->data, (gssize)bytes->length, "UTF-8", encoding, &used, &length, &error);
    // The first use of iconv in a process may report an unknown name as a general failure.
    if (error && (error->code == G_CONVERT_ERROR_NO_CONVERSION || error->code == G_CONVERT_ERROR_FAILED)) {
        report_file(context, DIAG_ENCODING, shown_path(path), "unknown encoding '%s'", encoding);
        return false;
    }
    if (!text || used < bytes->length) {
        g_autofree char *readable =
            g_convert(bytes->data, (gssize)used, "UTF-8", encoding, NULL, &length, NULL);
        report_bad_bytes(context, path, (Bytes){readable ? readable : "", readable ? length : 0}, encoding);
        return false;
    }
    *bytes = (Bytes){arena_string(&context->source_arena, text, length), length};
    return true;
}

const char *source_choose_encoding(Bytes *bytes, const char *encoding)
{
    const xmlCharEncoding mark =
        xmlDetectCharEncoding((const xmlChar *)bytes->data, (int)MIN(bytes->length, 2));
    if (mark == XML_CHAR_ENCODING_UTF16LE || mark == XML_CHAR_ENCODING_UTF16BE)
        return "UTF-16";
    if (strncmp(bytes->data, "\xEF\xBB\xBF", 3) != 0)
        return encoding;
    *bytes = (Bytes){bytes->data + 3, bytes->length - 3};
    return NULL;
}

// Whole blocks of ASCII, which the compiler tests many bytes at once, and GLib one by one.
static size_t count_plain_bytes(Bytes bytes)
{
    enum { BLOCK = 256 };
    size_t count = 0;
    for (; count + BLOCK <= bytes.length; count += BLOCK) {
        uint8_t most = 0;
        for (size_t i = 0; i < BLOCK; i++)
            most = MAX(most, (uint8_t)(bytes.data[count + i] - 1)); // so that NUL is not plain
        if (most >= 0x7F)
            break;
    }
    return count;
}

SourceFile *source_decode(Context *context, const char *path, Bytes bytes, const char *encoding)
{
    encoding = source_choose_encoding(&bytes, encoding);
    if (encoding && g_ascii_strcasecmp(encoding, "UTF-8") != 0 &&
        !convert_to_utf8(context, path, &bytes, encoding))
        return NULL;

    const char *end;
    const size_t plain = count_plain_bytes(bytes);
    if (!g_utf8_validate_len(bytes.data + plain, bytes.length - plain, &end)) {
        report_bad_bytes(context, path, (Bytes){bytes.data, (size_t)(end - bytes.data)},
                         encoding ? encoding : "UTF-8");
        return NULL;
    }
    const SourceFile *last = context->files.count ? ARRAY_LAST(context->files) : NULL;
    if (bytes.length + (last ? last->start + last->length : 0) > (size_t)LIMIT_SOURCE_BYTES * 3) {
        report_too_large(context, shown_path(path));
        return NULL;
    }
    return source_add(context, path, bytes.data, bytes.length);
}

static SourceFile *file_at(const Context *context, Pos pos)
{
    for (uint32_t i = context->files.count; i-- > 0;)
        if (context->files.items[i]->start <= pos)
            return context->files.items[i];
    return NULL;
}

const char *source_text_at(const Context *context, Pos pos)
{
    const SourceFile *file = file_at(context, pos);
    return file->text + (pos - file->start);
}

static Location advance(Location location, uint32_t offset)
{
    const char *text = location.file->text;
    const bool has_returns = memchr(text + location.offset, '\r', offset - location.offset);
    for (const char *c = text + location.offset; c < text + offset; c++) {
        c = has_returns ? c : memchr(c, '\n', (size_t)(text + offset - c));
        if (!c)
            break;
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            location.line++;
            location.column = 1;
            location.offset = location.line_offset = (uint32_t)(c + 1 - text);
        }
    }
    for (; location.offset < offset; location.offset++)
        location.column += (text[location.offset] & 0xC0) != 0x80;
    return location;
}

enum { MILESTONE_BYTES = 4096 };

static void set_milestones(Context *context, SourceFile *file, uint32_t offset)
{
    while (file->milestones.count <= offset / MILESTONE_BYTES)
        ARRAY_PUSH(&context->arena, file->milestones,
                   file->milestones.count
                       ? advance(ARRAY_LAST(file->milestones), file->milestones.count * MILESTONE_BYTES)
                       : (Location){file, 1, 1, 0, 0});
}

void source_count_lines(Context *context, Pos pos)
{
    SourceFile *file = file_at(context, pos);
    if (file)
        set_milestones(context, file, MIN(pos - file->start, file->length));
}

Location source_locate(Context *context, Pos pos)
{
    SourceFile *file = file_at(context, pos);
    if (!file)
        return (Location){0};
    const uint32_t offset = MIN(pos - file->start, file->length), milestone = offset / MILESTONE_BYTES;
    set_milestones(context, file, offset);
    const Location last = file->last_located, before = file->milestones.items[milestone];
    return file->last_located =
               advance(last.offset > before.offset && last.offset <= offset ? last : before, offset);
}
