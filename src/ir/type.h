// The types of both languages, and the schemas that records and elements share.
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "base/context.h"
#include "ir/comment.h"

typedef struct Expr Expr;
typedef struct Type Type;

// A name as written, and the place that it has in a list once sema has found it there.
typedef struct NameRef {
    const Name *name;
    Pos pos;
    uint32_t index;
} NameRef;
typedef ARRAY(NameRef) NameRefs;

typedef struct Column {
    const Name *name;
    const Type *type;
    const Comment *comments;
    Pos pos;
    bool is_key;
} Column;
typedef ARRAY(Column) Columns;

typedef struct Schema {
    Columns columns;
    Indexes key;     // the key columns, in the key's order
    NameMap by_name; // only wide schemas have one
} Schema;

// Numbers and instants are each in order of rank: the lower converts to the higher.
typedef enum TypeKind {
    TYPE_ERROR, // already reported; fits everywhere, so that one fault gives one message
    TYPE_NULL,  // of the literal
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_LONG,
    TYPE_MONEY,
    TYPE_DECIMAL,
    TYPE_FLOAT,
    TYPE_DATE,
    TYPE_TIMESTAMP,
    TYPE_BIGDATETIME,
    TYPE_INTERVAL,
    TYPE_TIME,
    TYPE_STRING,
    TYPE_BINARY,
    TYPE_XML,
    TYPE_OBJECT, // any value; as a column, any map
    TYPE_MAP,
    TYPE_LIST,
    TYPE_RECORD,
    TYPE_VECTOR,
    TYPE_DICTIONARY,
    TYPE_STREAM, // the stored rows of an element, as SPLASH sees them
    TYPE_ITERATOR,
    TYPE_CACHE,
    TYPE_NAMED,  // as written only: sema resolves it
    TYPE_TYPEOF, // likewise
} TypeKind;

typedef struct CacheOrder {
    NameRef column;
    bool is_descending;
} CacheOrder;

typedef struct Cache {
    NameRef input;
    bool has_bucket_list; // `S[]` has an empty one; plain `S` has none, and goes by the input's key
    bool is_manual, is_coalescing, is_jumping;
    NameRefs bucket;
    ARRAY(CacheOrder) order;
    Expr *event_limit, *second_limit;
} Cache;

struct Type {
    TypeKind kind;
    uint8_t precision, scale; // money and decimal
    bool is_plain_money;      // ESP's `money` with no scale written, which has four decimals
    bool is_day;              // a date that SQL's DATE has declared, which prints without a time of day
    uint8_t depth;            // of containers in containers
    Pos pos;                  // named and typeof
    const Type *key, *value;  // containers; lists and vectors have no key
    const Schema *schema;     // records, streams, iterators and caches
    union {
        Cache *cache;
        const Name *name;
        struct TypeOf {
            Expr *operand;
            const Type *spelled_out; // set by sema where CCL could not name the operand in that place
        } * of;
    };
};

enum { PLAIN_MONEY_SCALE = 4, MAX_MONEY_SCALE = 15, MAX_DECIMAL_PRECISION = 34 };

// The type of a kind that has no parts. For TYPE_MONEY it is plain money.
const Type *type_basic(TypeKind kind);
const Type *type_money(unsigned scale);
const Type *type_new(Arena *arena, Type type);

static inline bool type_is_whole(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_LONG;
}

static inline bool type_is_number(const Type *type)
{
    return type->kind >= TYPE_INTEGER && type->kind <= TYPE_FLOAT;
}

static inline bool kind_is_instant(TypeKind kind)
{
    return kind >= TYPE_DATE && kind <= TYPE_BIGDATETIME;
}

static inline bool type_is_instant(const Type *type)
{
    return kind_is_instant(type->kind);
}

static inline bool type_is_scalar(const Type *type)
{
    return type->kind >= TYPE_BOOLEAN && type->kind <= TYPE_BINARY;
}

static inline bool type_is_map_like(const Type *type)
{
    return type->kind >= TYPE_OBJECT && type->kind <= TYPE_LIST;
}

bool type_equal(const Type *a, const Type *b);

typedef enum Dialect { DIALECT_ALERI, DIALECT_CCL } Dialect;

// The word for a kind of type in a dialect, in lower case.
const char *type_kind_name(TypeKind kind, Dialect dialect);

// The scalar type that a word names in either language, or null.
const Type *type_from_keyword(Keyword keyword);

// For messages.
const char *type_describe(Arena *arena, const Type *type, Dialect dialect);

// Takes the columns over, and makes the key from those marked, in their order.
Schema *schema_new(Arena *arena, Columns columns);

// The same columns with another key.
Schema *schema_with_key(Arena *arena, const Schema *schema, Indexes key);

// The index of the first column of that name, or NOT_FOUND.
uint32_t schema_find(const Schema *schema, const Name *name);

#endif
