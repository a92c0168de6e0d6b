// Aggregation and unions.
#include "rules/judge.h"

static bool is_rank(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr_is_call_of(expr, FN_RANK);
}

static void check_without_groups(const Judge *judge, const Grouping *grouping)
{
    if (grouping->filter)
        judge_report(judge, DIAG_CLAUSE, grouping->pos, "Add GROUP BY, or move the test to WHERE.",
                     "GROUP FILTER needs GROUP BY");
    else
        judge_report(judge, DIAG_DOUBTFUL, grouping->pos, "Add GROUP BY; a constant makes one group of all.",
                     "%s is thought to need GROUP BY", grouping->having ? "HAVING" : "GROUP ORDER BY");
}

void check_aggregation(const Judge *judge, const Element *element, const Select *select)
{
    const Grouping *grouping = select->grouping;
    if (!grouping->by.count) {
        check_without_groups(judge, grouping);
        return;
    }
    if (element->shape != SHAPE_WINDOW)
        judge_report(judge, DIAG_CLAUSE, grouping->pos, "Make this a window, with PRIMARY KEY DEDUCED.",
                     "a %s holds no rows, so it takes no GROUP BY", shape_noun(element));
    else if (element->key_names.count && element->selects.count == 1)
        judge_report(judge, DIAG_KEY_FORM, element->key_pos, "Write PRIMARY KEY DEDUCED.",
                     "with GROUP BY the key can't be listed: it is the grouped columns");
    const Expr *rank =
        grouping->filter && !grouping->order.count ? expr_find(grouping->filter, is_rank, NULL) : NULL;
    if (rank)
        report(judge->context, DIAG_UNORDERED_RANK, rank->pos,
               "rank() has no GROUP ORDER BY to rank rows by");
    if (element->shape == SHAPE_WINDOW && discards_rows(element->keep) && !select->sources.items[0].keep)
        judge_report(
            judge, DIAG_KEEP_ON_AGGREGATE, element->keep->pos,
            arena_format(judge->arena, "To aggregate only recent rows, write FROM %s KEEP ... instead.",
                         select->sources.items[0].name->text),
            "this KEEP expires the groups of '%s', not the rows that go into them", name_text(element));
}

void check_union(const Judge *judge, const Element *element)
{
    if (element->locals)
        judge_report(
            judge, DIAG_CLAUSE, element->locals->pos ? element->locals->pos : element->base.pos,
            "Make the declarations global, or give the branch that needs them a statement of its own.",
            "a union takes no DECLARE block");
}
