#include "ir/type.h"

#define BASIC(id) [id] = {.kind = (id)}
static const Type basic_types[] = {
    BASIC(TYPE_ERROR),
    BASIC(TYPE_NULL),
    BASIC(TYPE_BOOLEAN),
    BASIC(TYPE_INTEGER),
    BASIC(TYPE_LONG),
    [TYPE_MONEY] = {.kind = TYPE_MONEY, .scale = PLAIN_MONEY_SCALE, .is_plain_money = true},
    BASIC(TYPE_FLOAT),
    BASIC(TYPE_DATE),
    BASIC(TYPE_TIMESTAMP),
    BASIC(TYPE_BIGDATETIME),
    BASIC(TYPE_INTERVAL),
    BASIC(TYPE_TIME),
    BASIC(TYPE_STRING),
    BASIC(TYPE_BINARY),
    BASIC(TYPE_XML),
    BASIC(TYPE_OBJECT),
};

#define MONEY(digits) [digits] = {.kind = TYPE_MONEY, .scale = (digits)}
static const Type money_types[MAX_MONEY_SCALE + 1] = {
    MONEY(0), MONEY(1), MONEY(2),  MONEY(3),  MONEY(4),  MONEY(5),  MONEY(6),  MONEY(7),
    MONEY(8), MONEY(9), MONEY(10), MONEY(11), MONEY(12), MONEY(13), MONEY(14), MONEY(15),
};

static const struct {
    const char *ccl, *aleri; // no Aleri name: the same
} kind_names[] = {
    [TYPE_ERROR] = {"unknown", NULL},
    [TYPE_NULL] = {"null", NULL},
    [TYPE_BOOLEAN] = {"boolean", NULL},
    [TYPE_INTEGER] = {"integer", "int32"},
    [TYPE_LONG] = {"long", "int64"},
    [TYPE_MONEY] = {"money", NULL},
    [TYPE_DECIMAL] = {"decimal", NULL},
    [TYPE_FLOAT] = {"float", "double"},
    [TYPE_DATE] = {"date", NULL},
    [TYPE_TIMESTAMP] = {"timestamp", NULL},
    [TYPE_BIGDATETIME] = {"bigdatetime", NULL},
    [TYPE_INTERVAL] = {"interval", NULL},
    [TYPE_TIME] = {"time", NULL},
    [TYPE_STRING] = {"string", NULL},
    [TYPE_BINARY] = {"binary", NULL},
    [TYPE_XML] = {"xml", NULL},
    [TYPE_OBJECT] = {"object", NULL},
    [TYPE_MAP] = {"map", NULL},
    [TYPE_LIST] = {"list", NULL},
    [TYPE_RECORD] = {"record", NULL},
    [TYPE_VECTOR] = {"vector", NULL},
    [TYPE_DICTIONARY] = {"dictionary", NULL},
    [TYPE_STREAM] = {"stream", NULL},
    [TYPE_ITERATOR] = {"iterator", NULL},
    [TYPE_CACHE] = {"eventCache", NULL},
    [TYPE_NAMED] = {"typedef", NULL},
    [TYPE_TYPEOF] = {"typeof", NULL},
};

const Type *type_basic(TypeKind kind)
{
    return &basic_types[kind];
}

const Type *type_money(unsigned scale)
{
    return &money_types[scale];
}

const Type *type_new(Arena *arena, Type type)
{
    return CLONE(arena, Type, &type);
}

const Type *type_from_keyword(Keyword keyword)
{
    static const TypeKind kinds[KEYWORD_COUNT] = {
        [KW_INT32] = TYPE_INTEGER,   [KW_INTEGER] = TYPE_INTEGER,     [KW_INT64] = TYPE_LONG,
        [KW_LONG] = TYPE_LONG,       [KW_BIGINT] = TYPE_LONG,         [KW_DOUBLE] = TYPE_FLOAT,
        [KW_FLOAT] = TYPE_FLOAT,     [KW_MONEY] = TYPE_MONEY,         [KW_DATE] = TYPE_DATE,
        [KW_SECONDDATE] = TYPE_DATE, [KW_TIMESTAMP] = TYPE_TIMESTAMP, [KW_MSDATE] = TYPE_TIMESTAMP,
        [KW_TIME] = TYPE_TIME,       [KW_INTERVAL] = TYPE_INTERVAL,   [KW_BIGDATETIME] = TYPE_BIGDATETIME,
        [KW_STRING] = TYPE_STRING,   [KW_BINARY] = TYPE_BINARY,       [KW_BOOLEAN] = TYPE_BOOLEAN,
    };
    return kinds[keyword] == TYPE_ERROR ? NULL : type_basic(kinds[keyword]);
}

static bool schema_equal(const Schema *a, const Schema *b)
{
    if (a->columns.count != b->columns.count)
        return false;
    for (uint32_t i = 0; a != b && i < a->columns.count; i++) {
        const Column *x = &a->columns.items[i], *y = &b->columns.items[i];
        if (x->name != y->name || x->is_key != y->is_key || !type_equal(x->type, y->type))
            return false;
    }
    return true;
}

bool type_equal(const Type *a, const Type *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->scale != b->scale || a->precision != b->precision)
        return false;
    if (a->kind == TYPE_NAMED)
        return a->name == b->name;
    if (a->schema && b->schema)
        return schema_equal(a->schema, b->schema);
    return a->kind != TYPE_TYPEOF && type_equal(a->key, b->key) && type_equal(a->value, b->value);
}

const char *type_kind_name(TypeKind kind, Dialect dialect)
{
    return dialect == DIALECT_ALERI && kind_names[kind].aleri ? kind_names[kind].aleri : kind_names[kind].ccl;
}

const char *type_describe(Arena *arena, const Type *type, Dialect dialect)
{
    const char *name = type_kind_name(type->kind, dialect);
    if (type->kind == TYPE_MONEY && !type->is_plain_money && dialect == DIALECT_CCL)
        return arena_format(arena, "money(%d)", type->scale);
    if (type->kind == TYPE_DECIMAL)
        return arena_format(arena, "decimal(%d, %d)", type->precision, type->scale);
    if (!type->value)
        return name;
    const char *value = type_describe(arena, type->value, dialect);
    const char *parts =
        type->key ? arena_format(arena, "%s, %s", type_describe(arena, type->key, dialect), value) : value;
    return arena_format(arena, type_is_map_like(type) ? "%s<%s>" : "%s(%s)", name, parts);
}

// Below this, scanning the names is quicker than hashing one.
enum { WIDE_SCHEMA = 24 };

Schema *schema_new(Arena *arena, Columns columns)
{
    Schema *schema = NEW(arena, Schema);
    schema->columns = columns;
    FOR_EACH (column, columns) {
        if (column->is_key)
            ARRAY_PUSH(arena, schema->key, ARRAY_INDEX(columns, column));
        if (columns.count >= WIDE_SCHEMA && column->name && !name_map_get(&schema->by_name, column->name))
            name_map_set(arena, &schema->by_name, column->name, column);
    }
    return schema;
}

Schema *schema_with_key(Arena *arena, const Schema *schema, Indexes key)
{
    Columns columns = schema->columns;
    ARRAY_UNSHARE(arena, columns);
    FOR_EACH (column, columns)
        column->is_key = false;
    FOR_EACH (index, key)
        columns.items[*index].is_key = true;
    Schema *keyed = schema_new(arena, columns);
    keyed->key = key;
    return keyed;
}

uint32_t schema_find(const Schema *schema, const Name *name)
{
    if (schema->columns.count >= WIDE_SCHEMA) {
        const Column *column = name_map_get(&schema->by_name, name);
        return column ? ARRAY_INDEX(schema->columns, column) : NOT_FOUND;
    }
    FOR_EACH (column, schema->columns)
        if (column->name == name)
            return ARRAY_INDEX(schema->columns, column);
    return NOT_FOUND;
}
