#include "base/name.h"

#include <stdlib.h>

typedef struct KeywordRow {
    const char *spelling;
    Reservation reservation;
} KeywordRow;

static const KeywordRow keywords[] = {
#define KEYWORD(id, spelling, reservation) [id] = {spelling, WORD_##reservation},
#include "base/keywords.def"
#undef KEYWORD
};

const char *keyword_spelling(Keyword keyword)
{
    return keywords[keyword].spelling;
}

Reservation keyword_reservation(Keyword keyword)
{
    return keywords[keyword].reservation;
}

static int compare_keyword(const void *text, const void *row)
{
    return g_ascii_strcasecmp(text, ((const KeywordRow *)row)->spelling);
}

static Keyword find_keyword(const char *text)
{
    const KeywordRow *row = bsearch(text, keywords + 1, KEYWORD_COUNT - 1, sizeof *row, compare_keyword);
    return row ? (Keyword)(row - keywords) : KW_NONE;
}

static bool is_identifier(const char *text)
{
    for (const char *c = text; *c; c++)
        if (!g_ascii_isalnum(*c) && *c != '_')
            return false;
    return *text && !g_ascii_isdigit(*text);
}

// FNV-1a: names are short.
uint32_t hash_text(const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash ^ (hash >> 15);
}

static void grow_table(NameTable *table)
{
    const uint32_t capacity = table->capacity ? table->capacity * 2 : 256;
    const Name **slots = g_new0(const Name *, capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i])
            continue;
        uint32_t slot = table->slots[i]->hash & (capacity - 1);
        while (slots[slot])
            slot = (slot + 1) & (capacity - 1);
        slots[slot] = table->slots[i];
    }
    g_free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

// The slot that holds the name, or the empty one where it belongs.
static const Name **slot_for(const NameTable *table, const char *text, size_t length, uint32_t hash)
{
    uint32_t slot = hash & (table->capacity - 1);
    for (const Name *known; (known = table->slots[slot]); slot = (slot + 1) & (table->capacity - 1))
        if (known->hash == hash && known->length == length && memcmp(known->text, text, length) == 0)
            break;
    return &table->slots[slot];
}

const Name *name_table_find(const NameTable *table, const char *text)
{
    return table->count ? *slot_for(table, text, strlen(text), hash_text(text, strlen(text))) : NULL;
}

const Name *name_table_intern(NameTable *table, const char *text, size_t length)
{
    if (table->count * 2 >= table->capacity)
        grow_table(table);
    const uint32_t hash = hash_text(text, length);
    const Name **slot = slot_for(table, text, length, hash);
    if (*slot)
        return *slot;

    Name *name = arena_alloc(&table->arena, sizeof *name + length + 1);
    memcpy(name->text, text, length);
    name->hash = hash;
    name->length = (uint32_t)length;
    name->keyword = find_keyword(name->text);
    name->is_plain = is_identifier(name->text) && keyword_reservation(name->keyword) == WORD_CONTEXTUAL;
    table->count++;
    return *slot = name;
}

void name_table_finish(NameTable *table)
{
    g_free(table->slots);
    arena_finish(&table->arena);
}

static struct NameMapEntry *entry_for(const NameMap *map, const Name *name)
{
    uint32_t slot = name->hash & (map->capacity - 1);
    while (map->entries[slot].name && map->entries[slot].name != name)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

void *name_map_get(const NameMap *map, const Name *name)
{
    return map->count ? (void *)entry_for(map, name)->value : NULL;
}

void name_map_reserve(Arena *arena, NameMap *map, uint32_t count)
{
    NameMap larger = {.count = map->count, .capacity = MAX(map->capacity, 8)};
    while (count > larger.capacity / 4 * 3)
        larger.capacity *= 2;
    if (larger.capacity == map->capacity)
        return;
    larger.entries = NEW_MANY(arena, struct NameMapEntry, larger.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            *entry_for(&larger, map->entries[i].name) = map->entries[i];
    *map = larger;
}

void name_map_set(Arena *arena, NameMap *map, const Name *name, const void *value)
{
    name_map_reserve(arena, map, map->count + 1);
    struct NameMapEntry *entry = entry_for(map, name);
    map->count += !entry->name;
    *entry = (struct NameMapEntry){name, value};
}
