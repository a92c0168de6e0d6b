// Types. Scalars are in capitals, as the vendor's converter has them.
#include "ccl/printer.h"

static void print_record_type(Printer *printer, const Schema *schema)
{
    // The keys of a record type come first, which those of a stream need not.
    put(printer, "[");
    FOR_EACH (index, schema->key) {
        print_type(printer, schema->columns.items[*index].type);
        put(printer, " ");
        put_name(printer, schema->columns.items[*index].name);
        put(printer, "; ");
    }
    const char *separator = schema->key.count ? " " : "";
    put(printer, schema->key.count ? "|" : "");
    FOR_EACH (field, schema->columns) {
        if (field->is_key)
            continue;
        put(printer, separator);
        print_type(printer, field->type);
        put(printer, " ");
        put_name(printer, field->name);
        separator = "; ";
    }
    put(printer, "]");
}

static void print_cache_limit(Printer *printer, const Expr *limit, const char *unit)
{
    if (!limit)
        return;
    put(printer, ", ");
    print_expr(printer, limit);
    put(printer, unit);
}

// The input that now stands where the cache's did.
static const Name *cached_input(const Printer *printer, const Name *written)
{
    for (uint32_t i = 0; printer->sources && i < printer->sources->count; i++) {
        const Source *source = &printer->sources->items[i];
        if (source->element && source->element->stands_for == written)
            return source->name;
    }
    return written;
}

static void print_cache(Printer *printer, const Cache *cache)
{
    put_source_name(printer, cached_input(printer, cache->input.name));
    put(printer, cache->has_bucket_list ? "[" : "");
    FOR_EACH (column, cache->bucket) {
        put(printer, column == cache->bucket.items ? "" : ", ");
        put_name(printer, column->name);
    }
    put(printer, cache->has_bucket_list ? "]" : "");
    put(printer, cache->is_manual ? ", manual" : "");
    put(printer, cache->is_coalescing ? ", coalesce" : "");
    print_cache_limit(printer, cache->event_limit, " events");
    print_cache_limit(printer, cache->second_limit, " seconds");
    put(printer, cache->is_jumping ? ", jump" : "");
    FOR_EACH (order, cache->order) {
        put(printer, ", ");
        put_name(printer, order->column.name);
        put(printer, order->is_descending ? " desc" : " asc");
    }
}

static void print_scalar(Printer *printer, const Type *type)
{
    static const char *const words[][2] = {
        // In ESP 5.1, and from SP09 on if it is another.
        [TYPE_BOOLEAN] = {"BOOLEAN"},
        [TYPE_INTEGER] = {"INTEGER"},
        [TYPE_LONG] = {"LONG"},
        [TYPE_MONEY] = {"MONEY"},
        [TYPE_DECIMAL] = {"DECIMAL"},
        [TYPE_FLOAT] = {"FLOAT"},
        [TYPE_DATE] = {"DATE", "SECONDDATE"},
        [TYPE_TIMESTAMP] = {"TIMESTAMP", "MSDATE"},
        [TYPE_BIGDATETIME] = {"BIGDATETIME"},
        [TYPE_INTERVAL] = {"INTERVAL"},
        [TYPE_TIME] = {"TIME"},
        [TYPE_STRING] = {"STRING"},
        [TYPE_BINARY] = {"BINARY"},
    };
    put(printer, words[type->kind][printer->project->target == TARGET_HANA && words[type->kind][1]]);
    if (type->kind != TYPE_DECIMAL && (type->kind != TYPE_MONEY || type->is_plain_money))
        return;
    put(printer, "(");
    if (type->kind == TYPE_DECIMAL) {
        put_integer(printer, type->precision);
        put(printer, ", ");
    }
    put_integer(printer, type->scale);
    put(printer, ")");
}

void print_type(Printer *printer, const Type *type)
{
    if (type->kind == TYPE_TYPEOF && type->of->spelled_out)
        type = type->of->spelled_out;
    if (type_is_scalar(type)) {
        print_scalar(printer, type);
    } else if (type->kind <= TYPE_NULL) {
        put(printer, "TODO(unknown-type)");
    } else if (type->kind == TYPE_NAMED) {
        put_name(printer, type->name);
    } else if (type->kind == TYPE_RECORD) {
        print_record_type(printer, type->schema);
    } else if (type->kind == TYPE_XML || type->kind == TYPE_OBJECT) {
        put(printer, type_kind_name(type->kind, DIALECT_CCL));
    } else {
        put(printer, type_kind_name(type->kind, DIALECT_CCL));
        put(printer, type_is_map_like(type) ? "<" : "(");
        if (type->key) {
            print_type(printer, type->key);
            put(printer, ", ");
        }
        if (type->value)
            print_type(printer, type->value);
        else if (type->kind == TYPE_CACHE)
            print_cache(printer, type->cache);
        else if (type->kind == TYPE_TYPEOF)
            print_expr(printer, type->of->operand);
        put(printer, type_is_map_like(type) ? ">" : ")");
    }
}
