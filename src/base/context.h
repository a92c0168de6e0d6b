// What one job owns: its memory, names, source texts and findings. Jobs share nothing, so each can have
// a thread. Projects that are to be compared live in one context, where their names compare as pointers.
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/name.h"

#include <glib.h>

// A byte of one of the context's sources. Each source has a range of its own, and 0 is nowhere.
typedef uint32_t Pos;

typedef struct SourceFile SourceFile;
typedef struct Diagnostic Diagnostic;
typedef struct Digest Digest;

// A zeroed Context is ready for use.
typedef struct Context {
    Arena arena;
    Arena source_arena; // the files' text, which can go once the findings have quoted it
    Arena scratch;      // for the analysis of one definition; a pass that uses it clears it after each
    NameTable names;
    ARRAY(SourceFile *) files;
    ARRAY(Diagnostic *) diagnostics;
    const Name *subject;         // the definition that new diagnostics are about, if any
    uint32_t suggestion_effort;  // comparisons spent on "did you mean" so far
    GHashTable *held_files;      // from a path to the Bytes that stand in for that file; may be null
    GHashTable *protected_files; // the identities of those that no output may replace; may be null
    uint32_t protected_count;    // how many of `files` it has taken in
    bool keeps_digests;
    ARRAY(Digest) digests;
} Context;

static inline void context_finish(Context *context)
{
    g_clear_pointer(&context->held_files, g_hash_table_unref);
    g_clear_pointer(&context->protected_files, g_hash_table_unref);
    name_table_finish(&context->names);
    arena_finish(&context->source_arena);
    arena_finish(&context->scratch);
    arena_finish(&context->arena);
}

static inline const Name *name_intern(Context *context, const char *text, size_t length)
{
    return name_table_intern(&context->names, text, length);
}

static inline const Name *name_of(Context *context, const char *text)
{
    return name_intern(context, text, strlen(text));
}

#endif
