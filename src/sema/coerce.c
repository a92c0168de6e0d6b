// Conversions between types. Every one is a node, so that the interpreter converts nothing by itself.
#include "sema/checker.h"

static bool is_countable(const Type *type)
{
    return type->kind >= TYPE_BOOLEAN && type->kind <= TYPE_FLOAT;
}

static const Type *common_number(Checker *checker, const Type *a, const Type *b)
{
    const Type *higher = a->kind > b->kind || (a->kind == b->kind && a->scale >= b->scale) ? a : b;
    if (higher->kind != TYPE_DECIMAL)
        return higher;
    return type_new(
        checker->arena,
        (Type){.kind = TYPE_DECIMAL, .precision = MAX_DECIMAL_PRECISION, .scale = MAX(a->scale, b->scale)});
}

// Maps and lists may hold anything, so their parts always have a common type.
static const Type *common_part(Checker *checker, const Type *a, const Type *b)
{
    const Type *common = a ? common_type(checker, a, b) : NULL;
    return common || !a ? common : type_basic(TYPE_OBJECT);
}

const Type *common_type(Checker *checker, const Type *a, const Type *b)
{
    if (a->kind == TYPE_ERROR || b->kind == TYPE_NULL || type_equal(a, b))
        return a;
    if (b->kind == TYPE_ERROR || a->kind == TYPE_NULL)
        return b;
    if (is_countable(a) && is_countable(b))
        return common_number(checker, a, b);
    if ((type_is_instant(a) && type_is_instant(b)) || (a->kind == TYPE_INTERVAL && type_is_whole(b)) ||
        (b->kind == TYPE_INTERVAL && type_is_whole(a)))
        return a->kind > b->kind ? a : b;
    if (a->kind == TYPE_OBJECT || b->kind == TYPE_OBJECT)
        return type_basic(TYPE_OBJECT);
    if (a->kind == b->kind && type_is_map_like(a))
        return type_new(checker->arena, (Type){.kind = a->kind,
                                               .key = common_part(checker, a->key, b->key),
                                               .value = common_part(checker, a->value, b->value)});
    return a->kind == TYPE_RECORD && b->kind == TYPE_RECORD ? a : NULL;
}

static Expr *convert_by(Checker *checker, BuiltinId id, Expr *argument, const Type *type)
{
    if (!diagnostic_was_reported(checker->context, DIAG_DATE_ARITHMETIC))
        report(checker->context, DIAG_DATE_ARITHMETIC, expr_start(argument),
               "a date is taken to count in seconds here, and a timestamp in milliseconds");
    Expr *call = expr_builtin(checker->arena, argument->pos, id, type, 1, &argument);
    call->is_never_null = argument->is_never_null;
    return call;
}

static const struct {
    BuiltinId to_count, from_count;
} instant_units[] = {
    [TYPE_DATE] = {FN_TIME_TO_SEC, FN_SEC_TO_TIME},
    [TYPE_TIMESTAMP] = {FN_TIME_TO_MSEC, FN_MSEC_TO_TIME},
    [TYPE_BIGDATETIME] = {FN_TIME_TO_USEC, FN_USEC_TO_TIME},
};

Expr *instant_to_count(Checker *checker, Expr *instant)
{
    // Undoing the step before keeps a chain of additions flat.
    if (expr_is_call_of(instant, instant_units[instant->type->kind].from_count))
        return instant->operands[0];
    return convert_by(checker, instant_units[instant->type->kind].to_count, instant, type_basic(TYPE_LONG));
}

Expr *count_to_instant(Checker *checker, Expr *count, const Type *type)
{
    const Type *whole = type_basic(TYPE_LONG);
    count = count->type->kind > TYPE_LONG ? expr_cast(checker->arena, count, whole)
                                          : expr_widen(checker->arena, count, whole);
    return convert_by(checker, instant_units[type->kind].from_count, count, type);
}

typedef enum Conversion { CONVERSION_NONE, CONVERSION_SAFE, CONVERSION_LOSSY } Conversion;

static Conversion classify(const Type *from, const Type *to);

static Conversion classify_fields(const Schema *from, const Schema *to)
{
    FOR_EACH (field, from->columns) {
        const uint32_t index = schema_find(to, field->name);
        if (index != NOT_FOUND && classify(field->type, to->columns.items[index].type) == CONVERSION_NONE)
            return CONVERSION_NONE;
    }
    return CONVERSION_SAFE;
}

static Conversion classify(const Type *from, const Type *to)
{
    if (from->kind <= TYPE_NULL || to->kind == TYPE_ERROR || type_equal(from, to))
        return CONVERSION_SAFE;
    if (from->kind == TYPE_RECORD && to->kind == TYPE_RECORD)
        return classify_fields(from->schema, to->schema);
    if (from->kind == TYPE_OBJECT || to->kind == TYPE_OBJECT)
        return from->kind < TYPE_RECORD && to->kind < TYPE_RECORD ? CONVERSION_SAFE : CONVERSION_NONE;
    if (from->kind == to->kind && type_is_map_like(from))
        return (!from->key || classify(from->key, to->key)) && classify(from->value, to->value)
                   ? CONVERSION_SAFE
                   : CONVERSION_NONE;
    if (from->kind < TYPE_BOOLEAN || from->kind > TYPE_INTERVAL || to->kind < TYPE_BOOLEAN ||
        to->kind > TYPE_INTERVAL)
        return CONVERSION_NONE;
    const bool is_same_family = is_countable(from) == is_countable(to) && to->kind != TYPE_INTERVAL;
    const bool is_flag_or_span =
        (to->kind == TYPE_BOOLEAN || to->kind == TYPE_INTERVAL) && type_is_whole(from);
    return (is_same_family && from->kind <= to->kind) || is_flag_or_span ||
                   (to->kind == TYPE_BIGDATETIME && is_countable(from))
               ? CONVERSION_SAFE
               : CONVERSION_LOSSY;
}

// The values of a record literal are converted one by one, so that any casts are written where they apply.
static void coerce_fields(Checker *checker, Expr *record, const Schema *target)
{
    Columns fields = record->fields->columns;
    ARRAY_UNSHARE(checker->arena, fields);
    for (uint32_t i = 0; i < record->count; i++) {
        const char *name = fields.items[i].name->text;
        const uint32_t index = schema_find(target, fields.items[i].name);
        if (index != NOT_FOUND) {
            record->operands[i] = coerce(checker, record->operands[i], target->columns.items[index].type,
                                         "the field '%s'", name);
            fields.items[i].type = record->operands[i]->type;
            continue;
        }
        Suggestion suggestion = suggestion_for(checker->context, name);
        FOR_EACH (column, target->columns)
            if (!suggestion_consider(&suggestion, column->name->text))
                break;
        suggestion_give(&suggestion,
                        report(checker->context, DIAG_FIELD_DROPPED, fields.items[i].pos,
                               "the record has no place for '%s' here, so its value is dropped", name));
    }
    record->type = record_type(checker, TYPE_RECORD, schema_new(checker->arena, fields));
}

// Aleri may convert where ESP doesn't, so the conversion is written out.
static Expr *narrow(Checker *checker, Expr *expr, const Type *type, const char *place)
{
    if (!checker_is_aleri(checker)) {
        Diagnostic *diagnostic = report(checker->context, DIAG_NARROWING, expr_start(expr),
                                        "%s is %s, and this is %s, which ESP may not convert", place,
                                        describe(checker, type), describe(checker, expr->type));
        diagnostic_advise(checker->context, diagnostic, "Write cast(%s, ...).", describe(checker, type));
        return expr_widen(checker->arena, expr, type);
    }
    if (type_is_instant(type) && type_is_number(expr->type))
        return count_to_instant(checker, expr, type);
    if (type_is_number(type) && type_is_instant(expr->type))
        return coerce(checker, instant_to_count(checker, expr), type, "%s", place);
    report(checker->context, DIAG_CAST_ADDED, expr_start(expr), "%s is %s, so this %s is cast to it", place,
           describe(checker, type), describe(checker, expr->type));
    return expr_cast(checker->arena, expr, type);
}

Expr *coerce(Checker *checker, Expr *expr, const Type *type, const char *format, ...)
{
    if (expr->kind == EXPR_RECORD && !is_faulty(expr) && type->kind == TYPE_RECORD)
        coerce_fields(checker, expr, type->schema);
    const Conversion conversion = classify(expr->type, type);
    if (conversion == CONVERSION_SAFE)
        return expr_widen(checker->arena, expr, type);
    va_list arguments;
    va_start(arguments, format);
    const char *place = arena_vformat(checker->arena, format, arguments);
    va_end(arguments);
    if (conversion == CONVERSION_LOSSY)
        return narrow(checker, expr, type, place);
    if (expr->type->kind == TYPE_RECORD && type->kind == TYPE_RECORD)
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(expr),
               "this record has a field of another type than %s needs", place);
    else
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(expr), "%s must be %s, not %s", place,
               describe(checker, type), describe(checker, expr->type));
    return mark_faulty(expr_widen(checker->arena, expr, type)); // a literal needs its own type to be printed
}

static uint32_t next_operand(uint32_t i, uint32_t step, uint32_t last)
{
    return i < last ? MIN(i + step, last) : last + 1;
}

const Type *unify_operands(Checker *checker, Expr *expr, uint32_t first, uint32_t step, uint32_t last)
{
    const Type *type = type_basic(TYPE_NULL);
    for (uint32_t i = first; i <= last; i = next_operand(i, step, last)) {
        const Expr *operand = expr->operands[i];
        const Type *common = common_type(checker, type, operand->type);
        if (!common) {
            report(checker->context, DIAG_TYPE_MISMATCH, expr_start(operand),
                   "this is %s, and does not go with the %s before it", describe(checker, operand->type),
                   describe(checker, type));
            return type_basic(TYPE_ERROR);
        }
        type = common;
    }
    for (uint32_t i = first; i <= last; i = next_operand(i, step, last))
        expr->operands[i] = expr_widen(checker->arena, expr->operands[i], type);
    return type;
}
