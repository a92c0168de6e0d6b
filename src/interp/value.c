#include "interp/value.h"

#include "interp/dict.h"
#include "interp/exact.h"

// Under AddressSanitizer each record is an allocation of its own, so that misuse shows.
#if defined(__SANITIZE_ADDRESS__)
#define RECORDS_ARE_POOLED 0
#elif defined(__has_feature)
#define RECORDS_ARE_POOLED !__has_feature(address_sanitizer)
#else
#define RECORDS_ARE_POOLED 1
#endif

Value string_new(TypeKind kind, const char *text, size_t length)
{
    String *string = g_malloc(sizeof *string + length + 1);
    *string = (String){{1}, (uint32_t)length};
    if (text)
        memcpy(string->text, text, length);
    string->text[length] = '\0';
    return (Value){.string = string, .kind = kind};
}

// So many references that they never run out.
enum { LENT = 1 << 30 };

Value value_lend(Arena *arena, Value value)
{
    if (value.kind != TYPE_STRING)
        return value;
    value_hash(value); // while the text is in this core's cache
    String *copy = arena_copy(arena, value.string, sizeof *copy + value.string->length + 1);
    copy->object.references = LENT;
    value_release(value);
    return (Value){.string = copy, .kind = TYPE_STRING};
}

Value value_keep(Value value)
{
    if (value.kind != TYPE_STRING || value.string->object.references < LENT)
        return value_retain(value);
    const Value copy = string_new(TYPE_STRING, value.string->text, value.string->length);
    copy.string->hash = value.string->hash;
    return copy;
}

Value decimal_new(Exact exact)
{
    return (Value){.decimal = g_memdup2(&(Decimal){{1}, exact}, sizeof(Decimal)), .kind = TYPE_DECIMAL};
}

Value list_new(TypeKind kind)
{
    return (Value){.list = g_memdup2(&(List){.object = {1}}, sizeof(List)), .kind = kind};
}

static void reserve(List *list, uint32_t count)
{
    if (count > list->capacity) {
        list->capacity = MAX(count, list->capacity * 2);
        list->items = g_renew(Value, list->items, list->capacity);
    }
}

void list_resize(List *list, uint32_t count)
{
    reserve(list, count);
    while (list->count > count)
        value_release(list->items[--list->count]);
    while (list->count < count)
        list->items[list->count++] = NULL_VALUE;
}

void list_append(List *list, Value value)
{
    reserve(list, list->count + 1);
    list->items[list->count++] = value_retain(value);
}

Stamp record_stamp(const Record *record)
{
    Stamp stamp = {0};
    if (record->pool->has_stamps)
        memcpy(&stamp, record->fields + record->pool->width, sizeof stamp);
    return stamp;
}

void record_set_stamp(Record *record, Stamp stamp)
{
    if (record->pool->has_stamps)
        memcpy(record->fields + record->pool->width, &stamp, sizeof stamp);
}

static size_t record_size(const RecordPool *pool)
{
    return sizeof(Record) + pool->width * sizeof(Value) + (pool->has_stamps ? sizeof(Stamp) : 0);
}

// Many at a time, laid out so that each spans as few cache lines as it can: a run's time goes on those.
G_GNUC_NO_INLINE static void make_spares(RecordPool *pool)
{
    enum { MOST_BYTES = 4096 };
    const size_t size = record_size(pool), stride = size % CACHE_LINE == 48 ? size + 16 : size;
    const size_t count = 1 + MIN(pool->made / 4, MOST_BYTES / stride);
    char *first = arena_alloc(pool->arena, count * stride + (count > 1 ? CACHE_LINE : 0));
    first += count > 1 ? -(uintptr_t)first % CACHE_LINE : 0;
    for (size_t i = count; i-- > 0;) {
        Record *record = (Record *)(first + i * stride);
        record->next_spare = pool->spare;
        pool->spare = record;
    }
    pool->made += (uint32_t)count;
}

// A spare record's fields are null already.
Record *record_new(RecordPool *pool)
{
    if (RECORDS_ARE_POOLED && G_UNLIKELY(!pool->spare))
        make_spares(pool);
    Record *record = RECORDS_ARE_POOLED ? pool->spare : g_malloc0(record_size(pool));
    pool->spare = record->next_spare;
    *record = (Record){.object = {1}, .opcode = OPCODE_INSERT, .pool = pool};
    record_set_stamp(record, (Stamp){0});
    return record;
}

Record *record_copy(RecordPool *pool, const Record *record)
{
    Record *copy = record_new(pool);
    copy->opcode = record->opcode;
    record_set_stamp(copy, record_stamp(record));
    for (uint32_t i = 0; i < pool->width; i++)
        copy->fields[i] = value_retain(record->fields[i]);
    return copy;
}

bool schema_is_plain(const Schema *schema)
{
    FOR_EACH (column, schema->columns)
        if (!column->type || column->type->kind == TYPE_OBJECT || kind_is_object(column->type->kind))
            return false;
    return true;
}

bool record_pool_is_disposable(const RecordPool *pool)
{
    return RECORDS_ARE_POOLED && pool->is_plain;
}

void record_destroy(Record *record)
{
    RecordPool *pool = record->pool;
    for (Value *field = record->fields, *end = field + pool->width; field < end; field++) {
        value_release(*field);
        *field = NULL_VALUE;
    }
    if (!RECORDS_ARE_POOLED) {
        g_free(record);
        return;
    }
    record->next_spare = pool->spare;
    pool->spare = record;
}

void value_destroy(Value value)
{
    if (value.kind == TYPE_RECORD) {
        record_destroy(value.record);
    } else if (value.kind == TYPE_MAP || value.kind == TYPE_DICTIONARY) {
        dict_destroy(value.dict);
    } else if (value.kind == TYPE_ITERATOR) {
        value.opaque->destroy(value.opaque);
    } else {
        if (value.kind == TYPE_LIST || value.kind == TYPE_VECTOR) {
            list_resize(value.list, 0);
            g_free(value.list->items);
        }
        g_free(value.object);
    }
}

// The values inside a list or a record.
typedef struct Parts {
    const Value *items;
    uint32_t count;
} Parts;

static Parts parts_of(Value value)
{
    return value.kind == TYPE_RECORD ? (Parts){value.record->fields, value.record->pool->width}
                                     : (Parts){value.list->items, value.list->count};
}

static bool is_text(Value value)
{
    return value.kind == TYPE_STRING || value.kind == TYPE_BINARY || value.kind == TYPE_XML;
}

uint32_t value_hash_object(Value value)
{
    uint32_t hash = 0;
    if (is_text(value)) {
        hash = hash_text(value.string->text, value.string->length);
    } else if (value.kind == TYPE_DECIMAL) {
        hash = value_hash(value_of_float(exact_to_float(exact_shortest(value.decimal->exact))));
    } else if (value.kind == TYPE_MAP) {
        FOR_DICT (entry, value.dict)
            hash += value_hash(entry->key) * 31 + value_hash(entry->value);
    } else if (value.kind == TYPE_RECORD || value.kind == TYPE_LIST) {
        const Parts parts = parts_of(value);
        for (uint32_t i = 0; i < parts.count; i++)
            hash = hash_combine(hash, value_hash(parts.items[i]));
    }
    hash *= 0x9E3779B1U; // into the high bits, which an index goes by
    if (value.kind == TYPE_STRING)
        value.string->hash = hash;
    return hash;
}

static bool same_maps(const Dict *a, const Dict *b)
{
    FOR_DICT (entry, a) {
        const Value *other = dict_find(b, entry->key);
        if (!other || !value_same(entry->value, *other))
            return false;
    }
    return a->count == b->count;
}

// Vectors, dictionaries and iterators can change, so each is the same only as itself.
bool value_same_object(Value a, Value b)
{
    if (a.kind == TYPE_MAP)
        return same_maps(a.dict, b.dict);
    if (is_text(a))
        return a.string->length == b.string->length &&
               memcmp(a.string->text, b.string->text, a.string->length) == 0;
    if (a.kind == TYPE_DECIMAL)
        return value_compare(a, b) == 0;
    if (a.kind != TYPE_RECORD && a.kind != TYPE_LIST)
        return false;
    const Parts x = parts_of(a), y = parts_of(b);
    for (uint32_t i = 0; i < MIN(x.count, y.count); i++)
        if (!value_same(x.items[i], y.items[i]))
            return false;
    return x.count == y.count;
}

static int compare_parts(Parts a, Parts b)
{
    for (uint32_t i = 0; i < MIN(a.count, b.count); i++) {
        const int order = value_compare(a.items[i], b.items[i]);
        if (order)
            return order;
    }
    return ORDER_OF(a.count, b.count);
}

int value_compare_unlike(Value a, Value b)
{
    if (a.kind != b.kind)
        return ORDER_OF(a.kind, b.kind);
    if (a.kind == TYPE_DECIMAL || a.scale != b.scale)
        return exact_compare(exact_of(a), exact_of(b));
    if (is_text(a)) {
        const int order = memcmp(a.string->text, b.string->text, MIN(a.string->length, b.string->length));
        return order ? ORDER_OF(order, 0) : ORDER_OF(a.string->length, b.string->length);
    }
    if (a.kind == TYPE_RECORD || a.kind == TYPE_LIST)
        return compare_parts(parts_of(a), parts_of(b));
    return ORDER_OF(value_hash(a), value_hash(b)); // maps have no order of their own, but need a stable one
}
