// From a pattern and its conditions to the plan that attempts follow.
#include "engine/attempt.h"

static const Part *compile_part(Plan *plan, const Pattern *pattern, const Part *parent)
{
    Arena *arena = &plan->machine->arena;
    Part *part = NEW(arena, Part);
    *part = (Part){pattern->kind, plan->places.count, .source = pattern->event.index, .parent = parent};
    plan->has_negation |= pattern->kind == PATTERN_NOT;
    if (pattern->kind == PATTERN_EVENT)
        ARRAY_PUSH(arena, plan->places, part);
    FOR_EACH (inner, pattern->parts)
        ARRAY_PUSH(arena, part->parts, compile_part(plan, *inner, part));
    part->end = plan->places.count;
    return part;
}

// Whether a match could begin with an absence, which has no event to count its time from.
static bool starts_with_absence(const Part *part)
{
    if (part->kind == PATTERN_SEQUENCE)
        return starts_with_absence(part->parts.items[0]);
    uint32_t count = 0;
    FOR_EACH (inner, part->parts)
        count += starts_with_absence(*inner);
    return part->kind == PATTERN_NOT || (part->kind == PATTERN_AND ? count == part->parts.count : count > 0);
}

static bool note_source(const Expr *expr, void *sources)
{
    if (expr->kind == EXPR_COLUMN || expr->kind == EXPR_ROW)
        *(uint64_t *)sources |= UINT64_C(1) << expr->column.source;
    return false;
}

static uint64_t sources_of(const Expr *expr)
{
    uint64_t sources = 0;
    expr_find(expr, note_source, &sources);
    return sources;
}

// The class of the term, which is `fresh` if the term is new.
static uint32_t add_term(Plan *plan, const Expr *expr, uint32_t fresh, Compiler *compiler)
{
    Demands *demands = &plan->demands[__builtin_ctzll(sources_of(expr))];
    FOR_EACH (term, demands->terms)
        if (expr_equal(term->code->expr, expr) && type_equal(term->code->expr->type, expr->type))
            return term->class;
    ARRAY_PUSH(&plan->machine->arena, demands->terms, (Term){compile_expr(compiler, expr), fresh});
    return fresh;
}

static void link_terms(Plan *plan, const Select *select, const Equality *equality, Compiler *compiler)
{
    const uint32_t kept =
                       add_term(plan, equality->left, ARRAY_INDEX(select->matching->on, equality), compiler),
                   merged = add_term(plan, equality->right, kept, compiler);
    for (uint32_t source = 0; source < select->sources.count; source++)
        FOR_EACH (term, plan->demands[source].terms)
            if (term->class == merged)
                term->class = kept;
}

static void compile_equality(Plan *plan, const Select *select, const Equality *equality, Compiler *compiler)
{
    const uint64_t left = sources_of(equality->left), right = sources_of(equality->right),
                   both = left | right;
    if (__builtin_popcountll(left) > 1 || __builtin_popcountll(right) > 1) {
        compiler_obstruct(compiler, equality->left->pos,
                          "one side of a pattern's condition names two events");
    } else if (__builtin_popcountll(both) == 2) {
        link_terms(plan, select, equality, compiler);
    } else {
        const Filter filter = {compile_expr(compiler, equality->left),
                               compile_expr(compiler, equality->right)};
        for (uint32_t source = 0; source < select->sources.count; source++)
            if (!both || both >> source & 1)
                ARRAY_PUSH(&plan->machine->arena, plan->demands[source].filters, filter);
    }
}

Plan plan_compile(const Select *select, Compiler *compiler)
{
    Plan plan = {compiler->machine,
                 .demands = NEW_MANY(&compiler->machine->arena, Demands, select->sources.count)};
    plan.root = compile_part(&plan, select->matching->pattern, NULL);
    if (starts_with_absence(plan.root))
        compiler_obstruct(compiler, select->matching->pos,
                          "its pattern can start with a negation, and it is not known when that time begins");
    FOR_EACH (equality, select->matching->on)
        compile_equality(&plan, select, equality, compiler);
    return plan;
}
