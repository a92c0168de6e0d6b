// Interned names: equal spellings share one Name, so names compare as pointers.
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include "base/array.h"

#include <stdbool.h>

typedef enum Keyword {
    KW_NONE,
#define KEYWORD(id, spelling, reservation) id,
#include "base/keywords.def"
#undef KEYWORD
    KEYWORD_COUNT
} Keyword;

typedef enum Reservation { WORD_CONTEXTUAL, WORD_SUSPECT, WORD_RESERVED } Reservation;

typedef struct Name {
    uint32_t hash, length;
    Keyword keyword; // the word that it spells, in any case
    bool is_plain;   // reads as a name in CCL without quotes
    char text[];
} Name;

typedef struct NameTable {
    Arena arena;
    const Name **slots;
    uint32_t count, capacity;
} NameTable;

uint32_t hash_text(const char *text, size_t length);

const Name *name_table_intern(NameTable *table, const char *text, size_t length);
// Null if no such name has been interned.
const Name *name_table_find(const NameTable *table, const char *text);
void name_table_finish(NameTable *table);

const char *keyword_spelling(Keyword keyword);
Reservation keyword_reservation(Keyword keyword);

// A dictionary keyed by name, in an arena. A zeroed NameMap is empty.
typedef struct NameMap {
    struct NameMapEntry {
        const Name *name;
        const void *value;
    } * entries;
    uint32_t count, capacity;
} NameMap;

// Null when the name is absent.
void *name_map_get(const NameMap *map, const Name *name);
void name_map_reserve(Arena *arena, NameMap *map, uint32_t count);
void name_map_set(Arena *arena, NameMap *map, const Name *name, const void *value);

#endif
