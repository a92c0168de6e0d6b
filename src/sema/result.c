#include "sema/result.h"

// An argument that is part of a type, and so must be written as a number.
static uint8_t digits_argument(Checker *checker, const Expr *call, uint32_t index, int least, int most)
{
    const Expr *argument = call->operands[index];
    if (argument->kind == EXPR_LITERAL && argument->literal.integer >= least &&
        argument->literal.integer <= most)
        return (uint8_t)argument->literal.integer;
    report(checker->context, DIAG_ARGUMENTS, expr_start(argument),
           "expected a number from %d to %d, written out", least, most);
    return (uint8_t)least;
}

static const Type *map_of(Checker *checker, const Type *key, const Type *value)
{
    return type_new(checker->arena, (Type){.kind = TYPE_MAP, .key = key, .value = value});
}

// Sums are widened, so that they overflow no sooner than 64 bits do.
static const Type *sum_map_result(Checker *checker, const Expr *call)
{
    const Type *map = call->operands[0]->type;
    if (map->kind != TYPE_MAP)
        return type_basic(TYPE_OBJECT);
    if (map->value->kind <= TYPE_LONG)
        return map_of(checker, map->key, type_basic(TYPE_LONG));
    if (type_is_number(map->value) || map->value->kind == TYPE_OBJECT)
        return map;
    report(checker->context, DIAG_TYPE_MISMATCH, expr_start(call->operands[0]),
           "sum_map() adds numbers, and this map's values are %s", describe(checker, map->value));
    return type_basic(TYPE_ERROR);
}

// combineByKey converts nothing, so a part has a type of its own only where all the arguments agree.
static const Type *combine_by_key_result(Checker *checker, const Expr *call)
{
    const Type *object = type_basic(TYPE_OBJECT), *key = call->operands[0]->type->key,
               *value = call->operands[0]->type->value;
    for (uint32_t i = 0; i < call->count; i++) {
        const Type *map = call->operands[i]->type;
        key = map->key && type_equal(key, map->key) ? key : object;
        value = map->value && type_equal(value, map->value) ? value : object;
    }
    return map_of(checker, key, type_new(checker->arena, (Type){.kind = TYPE_LIST, .value = value}));
}

// foreign(library, function, type, ...)
static const Type *foreign_result(Checker *checker, const Expr *call)
{
    const Expr *label = call->operands[2];
    const Type *type = type_from_keyword(label->path.name->keyword);
    if (type)
        return type->kind == TYPE_MONEY ? checker->project->money : type;
    report(checker->context, DIAG_UNKNOWN_TYPE, label->pos, "expected the function's result type, found '%s'",
           label->path.name->text);
    return type_basic(TYPE_ERROR);
}

// Passes one type of a JVM method descriptor. Null if ESP's Java libraries don't take it.
static const Type *read_java_type(const char **descriptor)
{
    static const struct {
        const char *code;
        TypeKind kind;
    } types[] = {
        {"I", TYPE_INTEGER}, {"J", TYPE_LONG}, {"D", TYPE_FLOAT}, {"Ljava/lang/String;", TYPE_STRING}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_prefix(*descriptor, types[i].code)) {
            *descriptor += strlen(types[i].code);
            return type_basic(types[i].kind);
        }
    }
    return NULL;
}

// foreignJava(class, method, '(ID)D', ...)
static const Type *foreign_java_result(Checker *checker, Expr *call)
{
    const Expr *written = call->operands[2];
    const char *descriptor =
        written->kind == EXPR_LITERAL && written->literal.string[0] == '(' ? written->literal.string + 1 : "";
    uint32_t argument = FOREIGN_FIRST_ARGUMENT;
    for (const Type *type; argument < call->count && (type = read_java_type(&descriptor)); argument++)
        call->operands[argument] = coerce(checker, call->operands[argument], type, "the method's argument");
    const Type *result = argument == call->count && *descriptor++ == ')' ? read_java_type(&descriptor) : NULL;
    if (result && !*descriptor)
        return result;
    report(checker->context, DIAG_ARGUMENTS, written->pos,
           "expected a descriptor such as '(ID)D' that fits the arguments, made of I, J, D and "
           "Ljava/lang/String;");
    return type_basic(TYPE_ERROR);
}

static const Type *record_of_named_stream(Checker *checker, const Expr *call)
{
    const Expr *name = call->operands[0];
    const Element *element =
        name->kind == EXPR_LITERAL
            ? name_map_get(&checker->project->by_name, name_of(checker->context, name->literal.string))
            : NULL;
    if (!element)
        report(checker->context, DIAG_ARGUMENTS, expr_start(name), "expected a stream's name in quotes");
    return record_type(checker, TYPE_RECORD, element ? element->schema : NULL);
}

static const Type *own_result(Checker *checker, Expr *call)
{
    switch (call->builtin->id) {
    case FN_TO_MONEY:
    case FN_MONEY_BY_INDEX:
    case FN_MONEY_BY_NAME:
        return type_money(digits_argument(checker, call, call->count - 1, 1, MAX_MONEY_SCALE));
    case FN_TO_DECIMAL: {
        const uint8_t precision = digits_argument(checker, call, 1, 1, MAX_DECIMAL_PRECISION);
        return type_new(checker->arena, (Type){.kind = TYPE_DECIMAL,
                                               .precision = precision,
                                               .scale = digits_argument(checker, call, 2, 0, precision)});
    }
    case FN_GET_ITERATOR: return record_type(checker, TYPE_ITERATOR, call->operands[0]->type->schema);
    case FN_RECORD_DATA_TO_RECORD: return record_of_named_stream(checker, call);
    case FN_FOREIGN: return foreign_result(checker, call);
    case FN_FOREIGN_JAVA: return foreign_java_result(checker, call);
    case FN_SUM_MAP: return sum_map_result(checker, call);
    case FN_COMBINE_BY_KEY: return combine_by_key_result(checker, call);
    default: g_assert_not_reached();
    }
}

// The table lets these take any scalar, for the sake of intervals and instants.
static bool is_summable(Checker *checker, const Expr *call, Slot result, const Type *shared)
{
    if ((call->builtin->id != FN_SUM && result.form != FORM_MEAN) ||
        shared->kind <= (call->builtin->id == FN_SUM ? TYPE_FLOAT : TYPE_INTERVAL) ||
        shared->kind == TYPE_INTERVAL)
        return true;
    report(checker->context, DIAG_TYPE_MISMATCH, expr_start(call->operands[0]), "%s() needs numbers, not %s",
           call->builtin->name, describe(checker, shared));
    return false;
}

const Type *builtin_result(Checker *checker, Expr *call, Slot result, const Type *shared)
{
    if (result.form == FORM_EXACT)
        return type_basic(result.kind);
    if (result.form == FORM_OWN)
        return own_result(checker, call);
    if (result.form == FORM_FIRST)
        return call->operands[0]->type;
    if (result.form == FORM_ROW)
        return record_type(checker, TYPE_RECORD, call->operands[0]->type->schema);
    if (!is_summable(checker, call, result, shared))
        return type_basic(TYPE_ERROR);
    if (result.form == FORM_MEAN && shared->kind >= TYPE_BOOLEAN && shared->kind <= TYPE_LONG)
        return type_basic(TYPE_FLOAT);
    return call->builtin->id == FN_SUM && shared->kind == TYPE_BOOLEAN ? type_basic(TYPE_INTEGER) : shared;
}
