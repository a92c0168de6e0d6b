// Checking patterns. An Aleri event's tests become the conditions that CCL writes after ON.
#include "sema/checker.h"

// Finds each event, and marks those that a match may lack. `is_named` has an entry for each source.
static void resolve_events(Checker *checker, Select *select, Pattern *pattern, Source context, bool *is_named)
{
    context.is_optional |= pattern->kind == PATTERN_OR || pattern->kind == PATTERN_NOT;
    context.is_negated |= pattern->kind == PATTERN_NOT;
    FOR_EACH (part, pattern->parts)
        resolve_events(checker, select, *part, context, is_named);
    if (pattern->kind != PATTERN_EVENT)
        return;
    Suggestion suggestion = suggestion_for(checker->context, pattern->event.name->text);
    FOR_EACH (source, select->sources) {
        suggestion_consider(&suggestion, source_label(source)->text);
        if (source_label(source) != pattern->event.name)
            continue;
        pattern->event.index = ARRAY_INDEX(select->sources, source);
        const bool is_first = !is_named[pattern->event.index];
        source->is_optional = context.is_optional && (is_first || source->is_optional);
        source->is_negated = context.is_negated && (is_first || source->is_negated);
        is_named[pattern->event.index] = true;
        return;
    }
    suggestion_give(&suggestion,
                    report(checker->context, DIAG_PATTERN, pattern->event.pos,
                           "'%s' is not one of the events after 'from'", pattern->event.name->text));
}

static Expr *opcode_of(Checker *checker, Pos pos, uint32_t event)
{
    Expr *row = source_row(checker, pos, event);
    return expr_builtin(checker->arena, pos, FN_GET_OPCODE, type_basic(TYPE_INTEGER), 1, &row);
}

// getOpcode() with no event named is about each of them.
static void check_pattern_condition(Checker *checker, Select *select, Equality equality)
{
    const Expr *left = equality.left;
    if (left->kind != EXPR_CALL || left->count ||
        !builtin_is_named(builtin_get(FN_GET_OPCODE), left->path.name->text)) {
        check_equality(checker, &equality);
        ARRAY_PUSH(checker->arena, select->matching->on, equality);
        return;
    }
    Expr *opcode = check_expr(checker, equality.right);
    for (uint32_t event = 0; event < select->sources.count; event++) {
        Equality test = {opcode_of(checker, left->pos, event), opcode};
        unify_equality(checker, &test);
        ARRAY_PUSH(checker->arena, select->matching->on, test);
    }
}

void check_pattern(Checker *checker, Select *select)
{
    Matching *matching = select->matching;
    checker->clause = (Clause){.name = "a pattern's interval"};
    matching->within = coerce(checker, check_expr(checker, matching->within), type_basic(TYPE_INTERVAL), "%s",
                              checker->clause.name);
    bool *is_named = NEW_MANY(checker->arena, bool, select->sources.count);
    const uint32_t findings = checker->context->diagnostics.count;
    resolve_events(checker, select, matching->pattern, (Source){0}, is_named);
    const bool has_unknown_event = checker->context->diagnostics.count > findings;
    FOR_EACH (source, select->sources)
        if (!is_named[ARRAY_INDEX(select->sources, source)] && !has_unknown_event)
            report(checker->context, DIAG_PATTERN, source->pos, "the pattern does not use '%s'",
                   source_label(source)->text);
    checker->clause = (Clause){&select->sources, .name = "a pattern's condition"};
    const Equalities written = matching->on;
    matching->on = (Equalities){0};
    FOR_EACH (equality, written)
        check_pattern_condition(checker, select, *equality);
}

static void declare(Checker *checker, PatternRule *rule, Variable variable)
{
    ARRAY_PUSH(checker->arena, rule->variables, CLONE(checker->arena, Variable, &variable));
    scope_declare(checker, ARRAY_LAST(rule->variables));
}

static void declare_events(Checker *checker, const Flex *flex, PatternRule *rule)
{
    FOR_EACH (source, rule->select.sources) {
        const Source *input = sources_find(&flex->inputs, source->name);
        if (input)
            source->element = input->element;
        else
            report(checker->context, DIAG_UNKNOWN_STREAM, source->pos,
                   "'%s' is not one of the inputs in 'istream'", source->name->text);
        declare(checker, rule,
                (Variable){.name = source_label(source),
                           .pos = source->pos,
                           .role = VARIABLE_MATCHED,
                           .source = ARRAY_INDEX(rule->select.sources, source),
                           .type = record_type(checker, TYPE_RECORD, source_schema(source))});
    }
}

// What a test is about: a column of its event, or the event's opcode.
static Expr *tested(Checker *checker, const PatternRule *rule, const EventTest *test)
{
    const Name *event = source_label(&rule->select.sources.items[test->event]);
    if (strcmp(test->field.name->text, "ALERI_OPS") != 0)
        return check_expr(checker, expr_dot(checker->arena, test->field.pos, event, test->field.name));
    return opcode_of(checker, test->field.pos, test->event);
}

static void add_condition(Checker *checker, PatternRule *rule, Expr *left, Expr *right)
{
    Equality equality = {left, right};
    unify_equality(checker, &equality);
    ARRAY_PUSH(checker->arena, rule->select.matching->on, equality);
}

static bool names_event(const Pattern *pattern, uint32_t event)
{
    FOR_EACH (part, pattern->parts)
        if (names_event(*part, event))
            return true;
    return pattern->kind == PATTERN_EVENT && pattern->event.index == event;
}

// Whether an `or` parts two events wherever both are named, so that no match has the two.
static bool are_alternatives(const Pattern *pattern, uint32_t a, uint32_t b)
{
    uint32_t parts = 0;
    FOR_EACH (part, pattern->parts) {
        const bool has_a = names_event(*part, a), has_b = names_event(*part, b);
        if (has_a && has_b && !are_alternatives(*part, a, b))
            return false;
        parts += has_a || has_b;
    }
    return pattern->kind == PATTERN_OR || parts == 1;
}

// Equality with one event that every match has is enough. Without one, each pair that a match can have needs
// its own; between alternatives, ESP might take a condition as never met.
static void bind_again(Checker *checker, PatternRule *rule, const EventTest *test, const Variable *variable)
{
    const EventTest *certain = NULL;
    for (const EventTest *earlier = test; earlier-- > rule->tests.items;)
        if (earlier->variable == variable && !rule->select.sources.items[earlier->event].is_optional)
            certain = earlier;
    for (const EventTest *earlier = rule->tests.items; earlier < test; earlier++)
        if (earlier->variable == variable &&
            (certain ? earlier == certain
                     : !are_alternatives(rule->select.matching->pattern, earlier->event, test->event)))
            add_condition(checker, rule, earlier->subject, test->subject);
}

static void check_test(Checker *checker, PatternRule *rule, EventTest *test)
{
    test->subject = tested(checker, rule, test);
    const Name *name = test->value->kind == EXPR_NAME ? test->value->path.name : NULL;
    Variable *variable = name ? name_map_get(&checker->variables, name) : NULL;
    if (name && !variable) {
        declare(
            checker, rule,
            (Variable){
                .name = name, .pos = test->value->pos, .role = VARIABLE_BOUND, .type = test->subject->type});
        test->variable = ARRAY_LAST(rule->variables);
    } else if (variable && variable->role == VARIABLE_BOUND) {
        bind_again(checker, rule, test, variable);
        test->variable = variable;
    } else {
        test->value = check_expr(checker, test->value);
        if (!expr_is_constant(test->value))
            report(checker->context, DIAG_PATTERN_TEST, expr_start(test->value),
                   "ESP can compare an event's column only with a constant or with another event's");
        add_condition(checker, rule, test->subject, test->value);
    }
}

void check_pattern_rule(Checker *checker, const Flex *flex, PatternRule *rule)
{
    declare_events(checker, flex, rule);
    check_pattern(checker, &rule->select);
    FOR_EACH (test, rule->tests)
        check_test(checker, rule, test);
}
