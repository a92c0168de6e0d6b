// Queries.
#include "ccl/printer.h"

void print_keep(Printer *printer, const Keep *keep)
{
    put(printer, keep->kind == KEEP_ALL ? "KEEP ALL" : keep->is_every ? "KEEP EVERY " : "KEEP ");
    if (keep->kind != KEEP_ALL)
        print_expr(printer, keep->amount);
    if (keep->kind == KEEP_ROWS)
        put(printer, " ROWS");
    if (keep->slack) {
        put(printer, " SLACK ");
        print_expr(printer, keep->slack);
    }
    if (keep->per.count) {
        put(printer, " PER ");
        put_names(printer, &keep->per);
    }
}

void print_source(Printer *printer, const void *source)
{
    const Source *from = source;
    put_name(printer, from->name);
    if (from->is_dynamic)
        put(printer, " (DYNAMIC)");
    if (from->alias) {
        put(printer, " ");
        put_name(printer, from->alias);
    }
    if (from->keep) {
        put(printer, " ");
        print_keep(printer, from->keep);
    }
}

static void print_item(Printer *printer, const void *entry)
{
    const Item *item = entry;
    print_expr(printer, item->expr);
    if (item->name) {
        put(printer, " AS ");
        put_name(printer, item->name);
    }
}

static const Comment *item_comments(const void *item)
{
    return ((const Item *)item)->comments;
}

static void print_equalities(Printer *printer, const void *thing, bool is_broken)
{
    const Equalities *equalities = thing;
    printer->indent++;
    FOR_EACH (equality, *equalities) {
        if (equality != equalities->items && is_broken)
            new_line(printer);
        put(printer, equality == equalities->items ? "ON " : is_broken ? "AND " : " AND ");
        print_expr(printer, equality->left);
        put(printer, " = ");
        print_expr(printer, equality->right);
    }
    printer->indent--;
}

// The sources [first, end): one, or a join.
static void print_side(Printer *printer, const Select *select, uint32_t first, uint32_t end)
{
    if (end - first == 1) {
        print_source(printer, &select->sources.items[first]);
        return;
    }
    const Join *join = select->joins.items;
    while (join->first != first || join->end != end)
        join++;
    print_side(printer, select, first, join->middle);
    if (join->is_comma) {
        put(printer, ", ");
        print_side(printer, select, join->middle, end);
        return;
    }
    printer->indent++;
    new_line(printer);
    put(printer, join_kind_name(join->kind));
    put(printer, end - join->middle > 1 ? " JOIN (" : " JOIN ");
    print_side(printer, select, join->middle, end);
    put(printer, end - join->middle > 1 ? ")" : "");
    put(printer, join->on.count ? " " : "");
    print_fitting(printer, print_equalities, &join->on);
    printer->indent--;
}

// Sources don't agree on these operators' precedence, so every compound has its parentheses.
void print_pattern(Printer *printer, const Pattern *pattern)
{
    static const char *const separators[] = {
        [PATTERN_AND] = " && ", [PATTERN_OR] = " || ", [PATTERN_SEQUENCE] = ", "};
    if (pattern->kind == PATTERN_EVENT) {
        put_source_name(printer, pattern->event.name);
    } else if (pattern->kind == PATTERN_NOT) {
        const bool is_double = pattern->parts.items[0]->kind == PATTERN_NOT;
        put(printer, is_double ? "!(" : "!");
        print_pattern(printer, pattern->parts.items[0]);
        put(printer, is_double ? ")" : "");
    } else {
        FOR_EACH (part, pattern->parts) {
            put(printer, part == pattern->parts.items ? "(" : separators[pattern->kind]);
            print_pattern(printer, *part);
        }
        put(printer, ")");
    }
}

static void print_matching(Printer *printer, const Matching *matching)
{
    new_line(printer);
    put(printer, "MATCHING [");
    print_expr(printer, matching->within);
    put(printer, ": ");
    print_pattern(printer, matching->pattern);
    put(printer, "]");
    if (matching->on.count) {
        new_line(printer);
        print_fitting(printer, print_equalities, &matching->on);
    }
}

static void print_clause(Printer *printer, const char *words, const Expr *condition)
{
    if (!condition)
        return;
    new_line(printer);
    put(printer, words);
    print_condition(printer, condition);
}

static void print_group_key(Printer *printer, const void *key)
{
    print_expr(printer, *(Expr *const *)key);
}

static void print_ordering(Printer *printer, const void *entry)
{
    const Ordering *ordering = entry;
    print_expr(printer, ordering->expr);
    put(printer, ordering->is_descending ? " DESC" : " ASC");
}

static void print_grouping(Printer *printer, const Grouping *grouping)
{
    print_clause(printer, "GROUP FILTER ", grouping->filter);
    if (grouping->by.count) {
        new_line(printer);
        put(printer, "GROUP BY");
        print_list(printer, LIST_OF(grouping->by, print_group_key));
    }
    if (grouping->order.count) {
        new_line(printer);
        put(printer, "GROUP ORDER BY");
        print_list(printer, LIST_OF(grouping->order, print_ordering));
    }
    print_clause(printer, "HAVING ", grouping->having);
}

void print_select(Printer *printer, const Select *select)
{
    printer->sources = &select->sources;
    put(printer, "SELECT");
    print_list(printer, LIST_OF(select->items, print_item, item_comments));
    if (select->items.count == 1 && select->items.items[0].expr->kind == EXPR_STAR &&
        !select->items.items[0].comments)
        put(printer, " ");
    else
        new_line(printer);
    put(printer, select->joins.count ? "FROM " : "FROM");
    if (select->joins.count)
        print_side(printer, select, 0, select->sources.count);
    else
        print_list(printer, LIST_OF(select->sources, print_source));
    if (select->matching)
        print_matching(printer, select->matching);
    print_clause(printer, "WHERE ", select->where);
    if (select->grouping)
        print_grouping(printer, select->grouping);
}
