// Queries with MATCHING.
#include "rules/judge.h"

#include "sema/sema.h"

static bool is_matchable(const Expr *side)
{
    const Expr *written = expr_as_written(side);
    return side->type->kind == TYPE_ERROR || written->kind == EXPR_COLUMN || written->kind == EXPR_HIDDEN ||
           expr_is_call_of(written, FN_GET_OPCODE) || expr_is_constant(side);
}

static bool is_of_absent_event(const Expr *expr, void *data)
{
    const Sources *sources = data;
    return expr->kind == EXPR_COLUMN && sources->items[expr->column.source].is_negated;
}

// Migration has made these of a rule whose tests were checked as the model has them.
static void check_conditions(const Judge *judge, const Element *element, const Matching *matching)
{
    FOR_EACH (equality, matching->on) {
        const Expr *side = is_matchable(equality->left) ? equality->right : equality->left;
        if (!element->base.origin && !is_matchable(side))
            judge_report(judge, DIAG_MATCHING, expr_start(side), "Compute it in a stream before the pattern.",
                         "a pattern's ON compares only columns, constants and getOpcode()");
    }
}

void check_matching(const Judge *judge, const Element *element, const Select *select)
{
    const char *advice = "Do that in a statement of its own, before or after the pattern.";
    require_constant(judge, select->matching->within, "a pattern's interval");
    check_conditions(judge, element, select->matching);
    if (select->joins.count)
        judge_report(judge, DIAG_MATCHING, select->joins.items[0].pos, advice,
                     "a query with MATCHING can't join");
    if (select->where)
        judge_report(judge, DIAG_MATCHING, expr_start(select->where), advice,
                     "a query with MATCHING can't filter");
    if (select->grouping)
        judge_report(judge, DIAG_MATCHING, select->grouping->pos, advice,
                     "a query with MATCHING can't aggregate");
    if (element->shape != SHAPE_STREAM)
        judge_report(judge, DIAG_DOUBTFUL, select->matching->pos,
                     "Match into a stream, and read that from here.",
                     "a pattern is thought to need a stream for its result, not a %s", shape_noun(element));
    FOR_EACH (item, select->items) {
        const Expr *column = expr_find(item->expr, is_of_absent_event, (void *)&select->sources);
        if (column)
            judge_report(judge, DIAG_DOUBTFUL, column->pos, "Select from the events that do occur.",
                         "the pattern asks that '%s' does not occur, so it has no columns to select",
                         source_label(&select->sources.items[column->column.source])->text);
    }
}
