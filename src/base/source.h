// Source text, always UTF-8, and the way from a position back to its file, line and column.
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/context.h"
#include "base/decode.h"
#include "base/secret.h"

typedef struct Location {
    SourceFile *file;      // null for nowhere
    uint32_t line, column; // from 1; columns count characters
    uint32_t offset, line_offset;
} Location;

struct SourceFile {
    const char *path; // as diagnostics show it
    const char *text; // ends in a NUL, and holds no other
    uint32_t length;
    Pos start;
    // Lines are counted only when a position is asked for: from the last answer, or from a milestone.
    Location last_located;
    ARRAY(Location) milestones;
    CleanStretch clean; // around the last excerpt
};

// "<stdin>" for "-", and any other path as it is.
const char *source_shown_path(const char *path);

// The PATH of NAME=PATH, or else all of it.
const char *path_without_name(const char *given);

// Makes bytes stand in for the file at a path. Neither is copied.
void source_hold(Context *context, const char *path, Bytes bytes);

// Null if nothing stands in for that file. No NUL follows these bytes.
const Bytes *source_held(const Context *context, const char *path);

// Reads a file, or standard input for "-", into the arena for sources. Reports a failure and returns false.
bool source_read_bytes(Context *context, const char *path, Bytes *bytes);

// Likewise, for a file that is in memory already.
bool source_copy_bytes(Context *context, const char *path, Bytes given, Bytes *bytes);

// Turns a whole file's bytes into text, in the encoding that decoder_init chooses. Reports a failure and
// returns null.
SourceFile *source_decode(Context *context, const char *path, Bytes bytes, const char *encoding);

// Likewise, but UTF-8 is taken on trust, for a parser that refuses all else. If that parser fails, nothing
// may quote the file before source_check has passed it.
SourceFile *source_decode_unchecked(Context *context, const char *path, Bytes bytes, const char *encoding);

// Reports the first bytes that are not UTF-8 text, ends the file there, and returns false.
bool source_check(Context *context, SourceFile *file);

// Adds UTF-8 text, which must outlive the context.
SourceFile *source_add(Context *context, const char *path, const char *text, size_t length);

Location source_locate(Context *context, Pos pos);

// Optional, for speed: does most of that work up to a position, for a thread that has time to spare.
void source_count_lines(Context *context, Pos pos);

// The text at a position, up to the end of its file.
const char *source_text_at(const Context *context, Pos pos);

#endif
