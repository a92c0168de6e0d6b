// Maps and dictionaries: values by key, in the order in which the keys were first seen. Null is a key too.
#ifndef INTERP_DICT_H
#define INTERP_DICT_H

#include "interp/hash_index.h"
#include "interp/value.h"

typedef struct DictEntry {
    Value key, value;
    bool is_removed;
} DictEntry;

struct Dict {
    Object object;
    uint32_t count;
    DictEntry *entries;
    uint32_t used, capacity; // `used` counts the removed ones too
    HashIndex index;
};

// The dictionary must not gain or lose keys meanwhile.
#define FOR_DICT(entry, dict) for (DictEntry * (entry) = NULL; ((entry) = dict_next(dict, entry));)

// Gives its caller one reference.
Value dict_new(TypeKind kind);
void dict_destroy(Dict *dict);

DictEntry *dict_next(const Dict *dict, const DictEntry *previous);

// The place of a key's value. It is good until the dictionary changes. dict_find gives null for an absent
// key, and dict_place adds the key with a null value.
Value *dict_find(const Dict *dict, Value key);
Value *dict_place(Dict *dict, Value key);

bool dict_remove(Dict *dict, Value key);
void dict_clear(Dict *dict);

#endif
