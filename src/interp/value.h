// Values at run time. Small ones are held in the Value; the rest are counted objects.
//
// Counts are not atomic: a value belongs to one thread at a time. Types are finite and maps are immutable,
// so objects can't form cycles.
#ifndef INTERP_VALUE_H
#define INTERP_VALUE_H

#include "ir/expr.h"

__extension__ typedef __int128 Int128;

typedef struct Object {
    uint32_t references;
} Object;

// A string, a binary or an XML value. A NUL follows the bytes.
typedef struct String {
    Object object;
    uint32_t length;
    uint32_t hash; // 0 until it is first needed
    char text[];
} String;

// Money or a decimal, as a count of its smallest unit.
typedef struct Exact {
    Int128 units;
    unsigned scale;
} Exact;

typedef struct Decimal {
    Object object;
    Exact exact;
} Decimal;

// An object of a kind that only its maker knows: an iterator, or a key's sum in sum_map().
typedef struct Opaque {
    Object object;
    void (*destroy)(struct Opaque *opaque);
} Opaque;

typedef struct Record Record;
typedef struct List List;
typedef struct Dict Dict;
typedef struct Table Table;
typedef struct EventCache EventCache;

// A zeroed Value is null. Instants count from 1970 in their type's own unit.
typedef struct Value {
    union {
        int64_t integer; // booleans, whole numbers, money, instants, intervals and times of day
        double real;
        Object *object;
        String *string;
        Decimal *decimal;
        Record *record;
        List *list; // a list or a vector
        Dict *dict; // a map or a dictionary
        Opaque *opaque;
        const Table *table; // a stream; the engine owns it
        EventCache *cache;  // likewise
    };
    union {
        struct {
            TypeKind kind;
            uint32_t scale; // of money
        };
        uint64_t tag; // both, which the compiler then moves and compares as one
    };
} Value;

#define NULL_VALUE ((Value){0})

struct List {
    Object object;
    uint32_t count, capacity;
    Value *items;
};

// Where the records of one schema come from, and return to.
typedef struct RecordPool {
    Arena *arena;
    const Schema *schema;
    uint32_t width;
    bool is_plain;   // as its schema is
    bool has_stamps; // a Stamp follows the fields
    uint32_t made;
    Record *spare;
} RecordPool;

enum { CACHE_LINE = 64, MOST_PREFETCHED_BYTES = 8 * CACHE_LINE };

// A row, or a SPLASH record. One that has several references is never changed.
struct Record {
    Object object;
    Opcode opcode;
    union {
        RecordPool *pool;
        Record *next_spare;
    };
    Value fields[];
};

// ROWID and BIGROWTIME. Both are 0 unless some code reads them and an element has stored or sent the row.
typedef struct Stamp {
    int64_t id, time;
} Stamp;

static inline bool value_is_null(Value value)
{
    return value.kind == 0;
}

static inline bool kind_is_object(TypeKind kind)
{
    const uint32_t kinds = 1U << TYPE_DECIMAL | 1U << TYPE_STRING | 1U << TYPE_BINARY | 1U << TYPE_XML |
                           1U << TYPE_MAP | 1U << TYPE_LIST | 1U << TYPE_RECORD | 1U << TYPE_VECTOR |
                           1U << TYPE_DICTIONARY | 1U << TYPE_ITERATOR;
    return kinds >> kind & 1;
}

static inline bool value_is_object(Value value)
{
    return kind_is_object(value.kind);
}

// Whether no column can hold an object, so that its rows have nothing to release.
bool schema_is_plain(const Schema *schema);

// Of a condition: neither null nor 0.
static inline bool value_is_true(Value value)
{
    return value.integer != 0;
}

static inline Value value_of(TypeKind kind, int64_t integer)
{
    return (Value){.integer = kind == TYPE_INTEGER ? (int32_t)(uint32_t)integer : integer, .kind = kind};
}

static inline Value value_of_float(double real)
{
    return (Value){.real = real, .kind = TYPE_FLOAT};
}

static inline Value value_of_record(const Record *record)
{
    return record ? (Value){.record = (Record *)record, .kind = TYPE_RECORD} : NULL_VALUE;
}

void value_destroy(Value value);

static inline Value value_retain(Value value)
{
    if (value_is_object(value))
        value.object->references++;
    return value;
}

static inline void value_release(Value value)
{
    if (value_is_object(value) && --value.object->references == 0)
        value_destroy(value);
}

// Puts a value in a place that owns what it holds.
static inline void value_store(Value *place, Value value)
{
    const Value old = *place;
    *place = value_retain(value);
    value_release(old);
}

// Each of these gives its caller one reference. With no `text`, the string's bytes are left to be filled in.
Value string_new(TypeKind kind, const char *text, size_t length);
Value decimal_new(Exact exact);
Value list_new(TypeKind kind);
Record *record_new(RecordPool *pool); // all null, and an insert
Record *record_copy(RecordPool *pool, const Record *record);

// A string that crosses threads is best lent: memory that one thread allocates and another frees is slow for
// both. The first takes over the caller's reference, and moves a string into the arena. The second gives its
// caller one reference, to a value that does not depend on any arena.
Value value_lend(Arena *arena, Value value);
Value value_keep(Value value);

void list_append(List *list, Value value);
void list_resize(List *list, uint32_t count);

Stamp record_stamp(const Record *record);
void record_set_stamp(Record *record, Stamp stamp);

void record_destroy(Record *record);

// Whether dropping the pool's arena is all that it takes to be rid of its records.
bool record_pool_is_disposable(const RecordPool *pool);

static inline Record *record_retain(const Record *record)
{
    return value_retain(value_of_record(record)).record;
}

static inline void record_release(const Record *record)
{
    if (record && --((Record *)record)->object.references == 0)
        record_destroy((Record *)record);
}

// So many bytes of a row, which may be null. No branch depends on that, as it could not be predicted.
G_ALWAYS_INLINE static inline void record_prefetch(const Record *record, uint32_t size)
{
    static const char nothing[MOST_PREFETCHED_BYTES];
    const char *start = record ? (const char *)record : nothing;
    for (uint32_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch(start + offset);
}

uint32_t value_hash_object(Value value);
bool value_same_object(Value a, Value b);

// Equal values have equal hashes, under both of the following.
static inline uint32_t value_hash(Value value)
{
    if (G_UNLIKELY(value_is_object(value)))
        return value.kind == TYPE_STRING && value.string->hash ? value.string->hash
                                                               : value_hash_object(value);
    if (G_UNLIKELY(value.kind == TYPE_FLOAT) && (value.real == 0 || value.real != value.real))
        return 0;
    return (uint32_t)(((uint64_t)value.integer ^ (uint64_t)value.integer >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

// As the keys of maps: the same type and value, null equal to null and NaN to NaN, but 0.0 not to -0.0.
// Maps are the same whatever their order.
static inline bool value_same(Value a, Value b)
{
    if (a.tag != b.tag)
        return false;
    return G_LIKELY(a.integer == b.integer) ||
           (a.kind == TYPE_FLOAT ? a.real != a.real && b.real != b.real
                                 : value_is_object(a) && value_same_object(a, b));
}

// As the keys of rows: the same, but 0.0 equals -0.0.
static inline bool value_same_key(Value a, Value b)
{
    return G_LIKELY(value_same(a, b)) || (a.kind == TYPE_FLOAT && b.kind == TYPE_FLOAT && a.real == b.real);
}

// As `=` has it: NaN equals nothing.
static inline bool value_equals(Value a, Value b)
{
    return !value_is_null(a) &&
           (a.kind == TYPE_FLOAT ? b.kind == TYPE_FLOAT && a.real == b.real : value_same(a, b));
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

int value_compare_unlike(Value a, Value b); // objects, or values of two types or scales

// A total order for sorting: null first and NaN last. Strings go by their bytes.
static inline int value_compare(Value a, Value b)
{
    if (a.tag != b.tag || value_is_object(a))
        return value_compare_unlike(a, b);
    if (a.kind != TYPE_FLOAT)
        return ORDER_OF(a.integer, b.integer);
    return __builtin_isunordered(a.real, b.real) ? ORDER_OF(a.real != a.real, b.real != b.real)
                                                 : ORDER_OF(a.real, b.real);
}

#endif
