// Calls: of the project's own functions, which come first, and of built-ins.
#include "sema/checker.h"

#include "sema/result.h"
#include "sema/signature.h"

typedef struct Overload {
    const Builtin *builtin;
    Signature signature;
} Overload;
typedef ARRAY(Overload) Overloads;

static const Overloads *overloads_of(Checker *checker, const Name *name)
{
    Overloads *overloads = name_map_get(&checker->builtins, name);
    if (overloads)
        return overloads;
    overloads = NEW(checker->arena, Overloads);
    for (BuiltinId id = 0; id < BUILTIN_COUNT; id++)
        if (builtin_is_named(builtin_get(id), name->text))
            ARRAY_PUSH(checker->arena, *overloads,
                       (Overload){builtin_get(id), signature_parse(builtin_get(id)->signature)});
    name_map_set(checker->arena, &checker->builtins, name, overloads);
    return overloads;
}

#define ARGUMENT_PLACE "argument %u of %s()"

static void check_arguments(Checker *checker, Expr *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        call->operands[i] = check_expr(checker, call->operands[i]);
        call->has_aggregate |= call->operands[i]->has_aggregate;
    }
}

static Expr *check_function_call(Checker *checker, Expr *call, Function *function)
{
    check_arguments(checker, call);
    call->type = function_result(checker, function);
    if (call->count != function->parameters.count) {
        report(checker->context, DIAG_ARGUMENTS, call->pos, "%s() takes %u argument%s, not %u",
               function->name->text, function->parameters.count, function->parameters.count == 1 ? "" : "s",
               call->count);
        return call;
    }
    for (uint32_t i = 0; i < call->count; i++)
        call->operands[i] = coerce(checker, call->operands[i], function->parameters.items[i]->type,
                                   ARGUMENT_PLACE, i + 1, function->name->text);
    call->kind = EXPR_FUNCTION;
    call->function = function;
    return call;
}

// A name that is data. `lib.so` and 'lib.so' serve as well.
static Expr *check_label(Checker *checker, Expr *argument)
{
    if (argument->kind == EXPR_LABEL) {
        argument->operands[0] = check_expr(checker, argument->operands[0]);
        argument->has_aggregate = argument->operands[0]->has_aggregate;
    } else if (argument->kind == EXPR_DOT) {
        const char *text =
            arena_format(checker->arena, "%s.%s", argument->path.qualifier->text, argument->path.name->text);
        argument = expr_dot(checker->arena, argument->pos, NULL, name_of(checker->context, text));
    } else if (argument->kind == EXPR_LITERAL && argument->type->kind == TYPE_STRING) {
        argument = expr_dot(checker->arena, argument->pos, NULL,
                            name_of(checker->context, argument->literal.string));
    } else if (argument->kind != EXPR_NAME) {
        report(checker->context, DIAG_ARGUMENTS, expr_start(argument), "expected a name here");
        return mark_faulty(argument);
    }
    argument->kind = EXPR_LABEL;
    argument->type = type_basic(TYPE_STRING);
    return argument;
}

// The type that an argument is converted to, or null if the slot takes it as it is.
static const Type *wanted_type(Checker *checker, Slot slot, const Expr *call)
{
    const Type *first = call->operands[0]->type;
    if (slot.form == FORM_EXACT)
        return slot.kind <= TYPE_XML ? type_basic(slot.kind) : NULL;
    if (slot.form == FORM_ROW)
        return record_type(checker, TYPE_RECORD, first->schema);
    if (slot.form != FORM_KEY && slot.form != FORM_VALUE)
        return NULL;
    const Type *part = slot.form == FORM_KEY ? first->key : first->value;
    return part ? part : type_basic(TYPE_ERROR);
}

static void check_argument(Checker *checker, Expr *call, const char *name, uint32_t index, Slot slot)
{
    Expr **argument = &call->operands[index];
    if (slot.form == FORM_LABEL || slot.form == FORM_FIELD) {
        *argument = check_label(checker, *argument);
        if (slot.form == FORM_FIELD && !is_faulty(*argument) &&
            !resolve_column(checker, &(NameRef){(*argument)->path.name, (*argument)->pos, 0},
                            call->operands[0]->type->schema, "the stream"))
            mark_faulty(*argument);
        return;
    }
    *argument = check_expr(checker, *argument);
    const Type *wanted = wanted_type(checker, slot, call);
    const char *complaint = wanted || is_faulty(*argument) ? NULL : slot_complaint(slot, (*argument)->type);
    if (wanted && !type_equal(wanted, (*argument)->type)) {
        *argument = coerce(checker, *argument, wanted, ARGUMENT_PLACE, index + 1, name);
    } else if (complaint) {
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(*argument),
               ARGUMENT_PLACE " must be %s, not %s", index + 1, name, complaint,
               describe(checker, (*argument)->type));
        mark_faulty(*argument);
    }
}

// The arguments that share a type stand together in every signature.
static const Type *unify_shared(Checker *checker, Expr *call, const Signature *signature)
{
    uint32_t first = NOT_FOUND, last = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        if (slot_is_shared(signature_parameter(signature, i))) {
            first = MIN(first, i);
            last = i;
        }
    }
    return first == NOT_FOUND ? NULL : unify_operands(checker, call, first, 1, last);
}

static void check_placement(Checker *checker, Expr *call, const char *name, bool is_nested)
{
    const char *clause = checker->clause.name ? checker->clause.name : "SPLASH code";
    if (call->builtin->id == FN_RANK && !checker->clause.allows_rank)
        diagnostic_advise(checker->context,
                          report(checker->context, DIAG_AGGREGATE, call->pos,
                                 "rank() has no meaning outside a group filter"),
                          "Move it to the group filter of an aggregate.");
    else if (call->builtin->id == FN_RANK && checker_is_aleri(checker))
        report(checker->context, DIAG_RANK_BASE, call->pos,
               "rank() is taken to count from 0 on both servers");
    if (call->is_distinct && call->builtin->id != FN_COUNT)
        report(checker->context, DIAG_ARGUMENTS, call->pos, "only count() takes 'distinct'");
    if (call->builtin->role != BUILTIN_AGGREGATE)
        return;
    call->is_over_cache = checker->cache_use != NULL;
    call->has_aggregate |= !call->is_over_cache;
    checker->cache_use = NULL;
    if (is_nested && !call->is_over_cache)
        diagnostic_advise(checker->context,
                          report(checker->context, DIAG_AGGREGATE, call->pos,
                                 "%s() can't stand inside another aggregate function", name),
                          "Aggregate in two streams, one after the other.");
    else if (!call->is_over_cache && !checker->clause.allows_aggregates)
        report(checker->context, DIAG_AGGREGATE, call->pos,
               "%s() needs a group or an event cache, and %s has none", name, clause);
}

static bool is_never_null(const Expr *call)
{
    uint32_t certain = 0;
    for (uint32_t i = 0; i < call->count; i++)
        certain += call->operands[i]->is_never_null;
    const NullRule rule = call->builtin->nulls;
    return rule == NULLS_NEVER || (rule == NULLS_PASS && certain == call->count) ||
           (rule == NULLS_SKIP && certain > 0);
}

static Expr *check_builtin_call(Checker *checker, Expr *call, const Overload *overload)
{
    const char *name = call->path.name->text;
    const bool was_in_aggregate = checker->is_in_aggregate;
    checker->is_in_aggregate |= overload->builtin->role == BUILTIN_AGGREGATE;
    if (!was_in_aggregate)
        checker->cache_use = NULL;
    bool has_fault = false;
    for (uint32_t i = 0; i < call->count; i++) {
        check_argument(checker, call, name, i, signature_parameter(&overload->signature, i));
        call->has_aggregate |= call->operands[i]->has_aggregate;
        has_fault |= is_faulty(call->operands[i]);
    }
    checker->is_in_aggregate = was_in_aggregate;

    call->kind = EXPR_BUILTIN;
    call->builtin = overload->builtin;
    // Where an argument is faulty, it can't be told whether it is a cache's column.
    if (!has_fault || checker->clause.allows_aggregates)
        check_placement(checker, call, name, was_in_aggregate);
    const Slot result = overload->signature.result;
    if (has_fault && result.form != FORM_EXACT)
        return mark_faulty(call);
    call->type = builtin_result(checker, call, result,
                                has_fault ? NULL : unify_shared(checker, call, &overload->signature));
    call->is_never_null = is_never_null(call);
    return call;
}

static void report_unknown_function(Checker *checker, const Expr *call, const Overloads *overloads)
{
    const char *name = call->path.name->text;
    if (overloads->count) {
        Diagnostic *diagnostic =
            report(checker->context, DIAG_ARGUMENTS, call->pos, "%s() does not take %u argument%s", name,
                   call->count, call->count == 1 ? "" : "s");
        diagnostic_advise(checker->context, diagnostic, "It is %s%s.", name,
                          strchr(ARRAY_LAST(*overloads).builtin->signature, '('));
        return;
    }
    Suggestion suggestion = suggestion_for(checker->context, name);
    suggest_from_map(&suggestion, &checker->functions);
    for (BuiltinId id = 0; id < BUILTIN_COUNT && suggestion_consider(&suggestion, builtin_get(id)->name);)
        id++;
    const Name *library = call->path.qualifier;
    suggestion_give(&suggestion, report(checker->context, DIAG_UNKNOWN_FUNCTION, call->pos,
                                        "there is no function '%s%s%s'", library ? library->text : "",
                                        library ? "." : "", name));
}

static Function *find_function(const Checker *checker, const Expr *call)
{
    if (!call->path.qualifier)
        return name_map_get(&checker->functions, call->path.name);
    const Library *library = name_map_get(&checker->libraries, call->path.qualifier);
    for (uint32_t i = 0; library && i < library->functions.count; i++)
        if (library->functions.items[i]->name == call->path.name)
            return library->functions.items[i];
    return NULL;
}

Expr *check_call(Checker *checker, Expr *expr)
{
    Function *function = find_function(checker, expr);
    const Overloads none = {0},
                    *overloads = expr->path.qualifier ? &none : overloads_of(checker, expr->path.name);
    if (function && function->parameters.count == expr->count)
        return check_function_call(checker, expr, function);
    FOR_EACH (overload, *overloads)
        if (signature_takes(&overload->signature, expr->count))
            return check_builtin_call(checker, expr, overload);
    if (function)
        return check_function_call(checker, expr, function);
    report_unknown_function(checker, expr, overloads);
    // It may be a misspelt aggregate, so its arguments get the benefit of the doubt.
    const bool was_in_aggregate = checker->is_in_aggregate;
    checker->is_in_aggregate |= !checker->clause.allows_aggregates;
    check_arguments(checker, expr);
    checker->is_in_aggregate = was_in_aggregate;
    return mark_faulty(expr);
}
