// Typing expressions: the walk, and the forms that are neither names, operators nor calls.
#include "sema/checker.h"

Expr *require_condition(Checker *checker, Expr *checked)
{
    if (checked->type->kind > TYPE_LONG) {
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(checked),
               "a condition must be a comparison or a whole number, not %s",
               describe(checker, checked->type));
        mark_faulty(checked);
    }
    return checked;
}

Expr *check_condition(Checker *checker, Expr *expr)
{
    return expr ? require_condition(checker, check_expr(checker, expr)) : NULL;
}

static bool varies(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return (expr->kind == EXPR_VARIABLE && expr->variable->role != VARIABLE_PARAMETER) ||
           expr->kind == EXPR_COLUMN || expr->kind == EXPR_ROW || expr->kind == EXPR_FUNCTION ||
           (expr->kind == EXPR_BUILTIN && expr->builtin->role != BUILTIN_PURE);
}

bool expr_is_constant(const Expr *expr)
{
    return !expr_find(expr, varies, NULL);
}

static Expr *check_cast(Checker *checker, Expr *expr)
{
    Expr *operand = expr->operands[0];
    const Type *from = operand->type, *to = expr->type = resolve_type(checker, expr->written);
    expr->is_never_null = operand->is_never_null;
    // No source gives the unit of ESP's own casts between instants and numbers.
    if (checker_is_aleri(checker) && type_is_instant(to) && type_is_number(from))
        return count_to_instant(checker, operand, to);
    if (checker_is_aleri(checker) && type_is_instant(from) && type_is_number(to)) {
        expr->operands[0] = instant_to_count(checker, operand);
        return to->kind == TYPE_LONG ? expr->operands[0] : expr;
    }
    const bool are_counts = from->kind <= TYPE_TIME && to->kind <= TYPE_TIME;
    if (are_counts || from->kind == TYPE_ERROR || to->kind == TYPE_ERROR || from->kind == TYPE_OBJECT)
        return expr;
    // ESP's cast takes no strings, so a model's cast to one becomes what does the same there.
    if (checker_is_aleri(checker) && to->kind == TYPE_STRING && from->kind <= TYPE_STRING)
        return from->kind == TYPE_NULL || from->kind == TYPE_STRING
                   ? expr_widen(checker->arena, operand, to)
                   : expr_builtin(checker->arena, expr->pos, FN_STRING, to, 1, &operand);
    if (from->kind == TYPE_NULL)
        return expr;
    Diagnostic *diagnostic = report(checker->context, DIAG_TYPE_MISMATCH, expr->pos, "%s can't be cast to %s",
                                    describe(checker, from), describe(checker, to));
    if (type_is_scalar(to))
        diagnostic_advise(checker->context, diagnostic, "cast takes only numbers and times. Use to_%s().",
                          type_kind_name(to->kind, DIALECT_CCL));
    return expr;
}

static Expr *check_case(Checker *checker, Expr *expr)
{
    const uint32_t first_when = expr->has_subject, arms_end = expr->count - expr->has_else;
    if (expr->has_subject) {
        // The subject and the first label are neighbours; the other labels follow at every second place.
        const Type *type =
            common_type(checker, expr->operands[0]->type, unify_operands(checker, expr, 1, 2, arms_end - 2));
        for (uint32_t i = 0; i < arms_end; i += i ? 2 : 1)
            expr->operands[i] = coerce(checker, expr->operands[i], type ? type : expr->operands[1]->type,
                                       "the subject of CASE");
    }
    expr->is_never_null = expr->has_else && expr->operands[expr->count - 1]->is_never_null;
    for (uint32_t i = first_when; i < arms_end; i += 2) {
        if (!expr->has_subject)
            require_condition(checker, expr->operands[i]);
        expr->is_never_null &= expr->operands[i + 1]->is_never_null;
    }
    expr->type = unify_operands(checker, expr, first_when + 1, 2, expr->count - 1);
    return expr;
}

static Expr *check_record(Checker *checker, Expr *expr)
{
    Columns fields = expr->fields->columns;
    ARRAY_UNSHARE(checker->arena, fields);
    for (uint32_t i = 0; i < expr->count; i++) {
        const Type *type = fields.items[i].type = expr->operands[i]->type;
        if (type->kind >= TYPE_RECORD || type->kind == TYPE_XML) {
            report(checker->context, DIAG_TYPE_MISMATCH, expr_start(expr->operands[i]),
                   "a record's field can't hold a value of type %s", describe(checker, type));
            fields.items[i].type = mark_faulty(expr->operands[i])->type;
        }
    }
    // Aleri takes a field twice, and migration mends that.
    if (!checker_is_aleri(checker))
        report_duplicate_columns(checker, expr->fields);
    expr->type = record_type(checker, TYPE_RECORD, schema_new(checker->arena, fields));
    expr->is_never_null = true;
    return expr;
}

// The type that holds every `step`th operand. Values of unlike types stay as they are, in an `object`.
static const Type *check_members(Checker *checker, Expr *expr, uint32_t first, uint32_t step)
{
    const Type *type = type_basic(TYPE_NULL);
    for (uint32_t i = first; type && i < expr->count; i += step) {
        const Type *member = expr->operands[i]->type;
        if (member->kind >= TYPE_RECORD)
            report(checker->context, DIAG_TYPE_MISMATCH, expr_start(expr->operands[i]),
                   "a map can't hold a %s", describe(checker, member));
        type = common_type(checker, type, member);
    }
    for (uint32_t i = first; type && i < expr->count; i += step)
        expr->operands[i] = expr_widen(checker->arena, expr->operands[i], type);
    return type ? type : type_basic(TYPE_OBJECT);
}

static Expr *check_map_or_list(Checker *checker, Expr *expr)
{
    const bool is_map = expr->kind == EXPR_MAP;
    const Type *key = is_map ? check_members(checker, expr, 0, 2) : NULL,
               *value = check_members(checker, expr, is_map, 1 + is_map);
    expr->type =
        type_new(checker->arena, (Type){.kind = is_map ? TYPE_MAP : TYPE_LIST, .key = key, .value = value});
    expr->is_never_null = true;
    return expr;
}

static Expr *check_lookup(Checker *checker, Expr *expr)
{
    const Type *container = expr->operands[0]->type,
               *key = container->key ? container->key : type_basic(TYPE_LONG);
    if (container->kind == TYPE_ERROR)
        return mark_faulty(expr);
    if (container->kind == TYPE_STREAM) {
        key = expr->type = record_type(checker, TYPE_RECORD, container->schema);
    } else if (container->kind == TYPE_OBJECT && expr->kind == EXPR_INDEX) {
        key = expr->type = container;
    } else if (container->value && expr->kind == EXPR_INDEX) {
        expr->type = container->value;
        key = key->kind == TYPE_NULL ? type_basic(TYPE_OBJECT) : key;
    } else {
        report(checker->context, DIAG_TYPE_MISMATCH, expr->pos,
               "nothing can be looked up in a value of type %s", describe(checker, container));
        return mark_faulty(expr);
    }
    expr->operands[1] = coerce(checker, expr->operands[1], key, "the key");
    return expr;
}

static Expr *check_assignment(Checker *checker, Expr *expr)
{
    const Expr *target = expr->operands[0];
    if (!require_variable(checker, target))
        return mark_faulty(expr);
    Expr *value = expr->operands[1];
    expr->operands[1] = target->kind == EXPR_VARIABLE
                            ? coerce(checker, value, target->type, "'%s'", target->variable->name->text)
                            : coerce(checker, value, target->type, "the target");
    // Assigning to a field or an entry gives the record or container.
    expr->type = target->kind == EXPR_VARIABLE ? target->type : target->operands[0]->type;
    return expr;
}

static Expr *check_new(Checker *checker, Expr *expr)
{
    expr->type = resolve_type(checker, expr->written);
    if (is_faulty(expr) || expr->type->kind == TYPE_VECTOR || expr->type->kind == TYPE_DICTIONARY)
        return expr;
    report(checker->context, DIAG_TYPE_MISMATCH, expr->pos, "'new' makes a vector or a dictionary, not %s",
           describe(checker, expr->type));
    return mark_faulty(expr);
}

// Types a node whose operands are checked.
static Expr *check_node(Checker *checker, Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        expr->has_aggregate |= expr->operands[i]->has_aggregate;
    switch (expr->kind) {
    case EXPR_NAME: return check_name(checker, expr);
    case EXPR_DOT: return check_dot(checker, expr);
    case EXPR_FIELD: return check_field(checker, expr);
    case EXPR_INDEX:
    case EXPR_SEARCH: return check_lookup(checker, expr);
    case EXPR_UNARY: return check_unary(checker, expr);
    case EXPR_BINARY: return check_binary(checker, expr);
    case EXPR_IN: return check_in(checker, expr);
    case EXPR_ASSIGN: return check_assignment(checker, expr);
    case EXPR_CAST: return check_cast(checker, expr);
    case EXPR_CASE: return check_case(checker, expr);
    case EXPR_RECORD: return check_record(checker, expr);
    case EXPR_NEW: return check_new(checker, expr);
    case EXPR_MAP:
    case EXPR_LIST: return check_map_or_list(checker, expr);
    case EXPR_SEQUENCE:
        expr->type = expr->operands[expr->count - 1]->type;
        expr->is_never_null = expr->operands[expr->count - 1]->is_never_null;
        return expr;
    case EXPR_LABEL:
        report(checker->context, DIAG_SYNTAX, expr->pos, "only xmlattributes() takes 'value AS name'");
        return mark_faulty(expr);
    case EXPR_STAR:
        report(checker->context, DIAG_SYNTAX, expr->pos,
               "'*' stands for columns only as a whole item of a select list");
        return mark_faulty(expr);
    case EXPR_UNREAD: return mark_faulty(expr);
    case EXPR_LITERAL:
    case EXPR_CALL: // check_call checks the arguments itself
    case EXPR_COLUMN:
    case EXPR_ROW:
    case EXPR_HIDDEN:
    case EXPR_VARIABLE:
    case EXPR_BUILTIN:
    case EXPR_FUNCTION: break;
    }
    return expr;
}

// `first` is the first operand if that is checked already, and otherwise null.
static Expr *check_with_operands(Checker *checker, Expr *expr, Expr *first)
{
    if (expr->kind == EXPR_CALL)
        return check_call(checker, expr);
    for (uint32_t i = 0; i < expr->count; i++)
        expr->operands[i] = i == 0 && first ? first : check_expr(checker, expr->operands[i]);
    return check_node(checker, expr);
}

// Noted here, so that the rules need no walk of their own over every expression.
static Expr *note_extension(Checker *checker, Expr *checked)
{
    const bool is_call = checked->kind == EXPR_BUILTIN && builtin_is_extension(checked->builtin);
    const bool is_map =
        checked->kind == EXPR_MAP || (checked->kind == EXPR_VARIABLE && checked->type->kind == TYPE_MAP);
    Project *project = checker->project;
    const Name *subject = checker->context->subject;
    if ((is_call || is_map) &&
        (!project->extensions.count || ARRAY_LAST(project->extensions).subject != subject))
        ARRAY_PUSH(
            checker->arena, project->extensions,
            (Extension){subject,
                        is_call ? arena_format(checker->arena, "%s()", checked->builtin->name) : "maps",
                        checked->pos});
    return checked;
}

Expr *check_expr(Checker *checker, Expr *expr)
{
    if (expr->kind != EXPR_BINARY)
        return note_extension(checker, check_with_operands(checker, expr, NULL));
    ExprChain chain;
    Expr *result = note_extension(checker, check_with_operands(checker, expr_chain_init(&chain, expr), NULL));
    for (uint32_t i = chain.count; i-- > 0;)
        result = check_with_operands(checker, chain.links[i], result);
    expr_chain_finish(&chain);
    return result;
}
