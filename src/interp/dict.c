#include "interp/dict.h"

Value dict_new(TypeKind kind)
{
    return (Value){.dict = g_memdup2(&(Dict){.object = {1}}, sizeof(Dict)), .kind = kind};
}

DictEntry *dict_next(const Dict *dict, const DictEntry *previous)
{
    for (size_t i = previous ? (size_t)(previous - dict->entries) + 1 : 0; i < dict->used; i++)
        if (!dict->entries[i].is_removed)
            return &dict->entries[i];
    return NULL;
}

void dict_clear(Dict *dict)
{
    FOR_DICT (entry, dict) {
        value_release(entry->key);
        value_release(entry->value);
    }
    g_free(dict->entries);
    hash_index_finish(&dict->index);
    *dict = (Dict){.object = dict->object};
}

void dict_destroy(Dict *dict)
{
    dict_clear(dict);
    g_free(dict);
}

static EntryId find(const Dict *dict, Value key, uint32_t hash)
{
    EntryId id;
    for (uint32_t probe = 0; (id = hash_index_next(&dict->index, hash, &probe));)
        if (value_same(dict->entries[id - 1].key, key))
            break;
    return id;
}

Value *dict_find(const Dict *dict, Value key)
{
    const EntryId id = find(dict, key, value_hash(key));
    return id ? &dict->entries[id - 1].value : NULL;
}

Value *dict_place(Dict *dict, Value key)
{
    const uint32_t hash = value_hash(key);
    const EntryId id = find(dict, key, hash);
    if (id)
        return &dict->entries[id - 1].value;
    if (dict->used == dict->capacity)
        dict->entries = g_renew(DictEntry, dict->entries, dict->capacity = MAX(dict->capacity * 2, 4));
    dict->entries[dict->used++] = (DictEntry){.key = value_retain(key)};
    dict->count++;
    hash_index_add(&dict->index, hash, dict->used);
    return &dict->entries[dict->used - 1].value;
}

static void close_gaps(Dict *dict)
{
    hash_index_finish(&dict->index);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dict->used; i++) {
        if (dict->entries[i].is_removed)
            continue;
        dict->entries[kept++] = dict->entries[i];
        hash_index_add(&dict->index, value_hash(dict->entries[kept - 1].key), kept);
    }
    dict->used = kept;
}

bool dict_remove(Dict *dict, Value key)
{
    const uint32_t hash = value_hash(key);
    const EntryId id = find(dict, key, hash);
    if (!id)
        return false;
    const DictEntry removed = dict->entries[id - 1];
    hash_index_remove(&dict->index, hash, id);
    dict->entries[id - 1] = (DictEntry){.is_removed = true};
    if (--dict->count * 2 + 8 < dict->used)
        close_gaps(dict);
    value_release(removed.key);
    value_release(removed.value);
    return true;
}
