#include "base/source.h"

#include "base/diagnostic.h"
#include "base/digest.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_without_name(const char *given)
{
    const char *equals = strchr(given, '=');
    return equals ? equals + 1 : given;
}

const char *source_shown_path(const char *path)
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
        return read_all(context, source_shown_path(path), STDIN_FILENO, bytes);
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
        .path = arena_format(&context->arena, "%s", source_shown_path(path)),
        .text = text,
        .length = (uint32_t)length,
        .start = last ? last->start + last->length + 1 : 1,
    };
    ARRAY_PUSH(&context->arena, context->files, file);
    return file;
}

static void report_bad_bytes(Context *context, const SourceFile *readable, const char *encoding)
{
    report(context, DIAG_ENCODING, readable->start + readable->length, "the bytes here are not %s text",
           encoding);
}

static SourceFile *add_within_limit(Context *context, const char *path, Bytes text)
{
    const SourceFile *last = context->files.count ? ARRAY_LAST(context->files) : NULL;
    if (text.length + (last ? last->start + last->length : 0) <= (size_t)LIMIT_SOURCE_BYTES * 3)
        return source_add(context, path, text.data, text.length);
    report_too_large(context, source_shown_path(path));
    return NULL;
}

static SourceFile *add_converted(Context *context, const char *path, Bytes bytes, Decoder *decoder)
{
    g_autoptr(GString) text = g_string_sized_new(bytes.length);
    const bool is_text = decoder_append(decoder, &bytes, true, text);
    SourceFile *file = add_within_limit(
        context, path, (Bytes){arena_string(&context->source_arena, text->str, text->len), text->len});
    if (file && !is_text)
        report_bad_bytes(context, file, decoder->encoding);
    return is_text ? file : NULL;
}

SourceFile *source_decode_unchecked(Context *context, const char *path, Bytes bytes, const char *encoding)
{
    Decoder decoder;
    SourceFile *file = NULL;
    if (!decoder_init(&decoder, &bytes, encoding))
        report_file(context, DIAG_ENCODING, source_shown_path(path), "unknown encoding '%s'", encoding);
    else if (decoder.converter)
        file = add_converted(context, path, bytes, &decoder);
    else
        file = add_within_limit(context, path, bytes);
    decoder_finish(&decoder);
    return file;
}

bool source_check(Context *context, SourceFile *file)
{
    const size_t length = utf8_length_of((Bytes){file->text, file->length});
    if (length == file->length)
        return true;
    *file = (SourceFile){file->path, arena_string(&context->source_arena, file->text, length),
                         (uint32_t)length, file->start};
    report_bad_bytes(context, file, "UTF-8");
    return false;
}

SourceFile *source_decode(Context *context, const char *path, Bytes bytes, const char *encoding)
{
    SourceFile *file = source_decode_unchecked(context, path, bytes, encoding);
    return file && source_check(context, file) ? file : NULL;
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
