// Checking a query, and finding the columns that it gives.
#include "sema/checker.h"

static void mark_optional(Select *select, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        select->sources.items[i].is_optional = true;
}

void unify_equality(Checker *checker, Equality *checked)
{
    Expr *left = checked->left, *right = checked->right;
    const Type *type = common_type(checker, left->type, right->type);
    if (!type) {
        report(checker->context, DIAG_TYPE_MISMATCH, left->pos, "%s can't be compared with %s",
               describe(checker, left->type), describe(checker, right->type));
        type = mark_faulty(left)->type;
    }
    *checked = (Equality){expr_widen(checker->arena, left, type), expr_widen(checker->arena, right, type)};
}

void check_equality(Checker *checker, Equality *equality)
{
    equality->left = check_expr(checker, equality->left);
    equality->right = check_expr(checker, equality->right);
    unify_equality(checker, equality);
}

static bool is_column_among(const Expr *expr, uint32_t first, uint32_t end)
{
    expr = expr_as_written(expr);
    return expr->kind == EXPR_COLUMN && expr->column.source >= first && expr->column.source < end;
}

// Puts the left side's column first. False unless there is a column of each side.
static bool orient(const Join *join, Equality *equality)
{
    if (is_column_among(equality->right, join->first, join->middle))
        *equality = (Equality){equality->right, equality->left};
    return is_column_among(equality->left, join->first, join->middle) &&
           is_column_among(equality->right, join->middle, join->end);
}

static void find_comma_conditions(Checker *checker, Select *select)
{
    FOR_EACH (join, select->joins) {
        const Exprs tests = join->is_comma ? expr_conjuncts(checker->arena, select->where) : (Exprs){0};
        FOR_EACH (test, tests) {
            Equality equality = (*test)->op == OP_EQUAL
                                    ? (Equality){(*test)->operands[0], (*test)->operands[1]}
                                    : (Equality){0};
            if (equality.left && orient(join, &equality))
                ARRAY_PUSH(checker->arena, join->on, equality);
        }
    }
}

static void check_joins(Checker *checker, Select *select)
{
    checker->clause = (Clause){&select->sources, .name = "a join's condition"};
    FOR_EACH (join, select->joins) {
        FOR_EACH (equality, join->on) {
            check_equality(checker, equality);
            if (is_faulty(equality->left) || is_faulty(equality->right) || orient(join, equality))
                continue;
            report(checker->context, DIAG_ON_CONDITION, expr_start(equality->left),
                   "ON must compare a column of one side of the join with a column of the other");
            mark_faulty(equality->left);
        }
        if (join_keeps_left(join->kind))
            mark_optional(select, join->middle, join->end);
        if (join_keeps_right(join->kind))
            mark_optional(select, join->first, join->middle);
    }
}

static void check_items(Checker *checker, Select *select)
{
    const bool is_aleri = checker_is_aleri(checker);
    FOR_EACH (item, select->items) {
        if (item->expr->kind == EXPR_STAR)
            continue;
        const bool is_group_key = select->grouping && item->is_key;
        checker->clause = (Clause){
            .sources = &select->sources,
            .name = is_group_key ? "a key column"
                    : is_aleri   ? "this kind of stream"
                                 : "a query without GROUP BY",
            .allows_aggregates =
                select->grouping && !is_group_key && (is_aleri || select->grouping->by.count),
        };
        item->expr = check_expr(checker, item->expr);
        const Type *type = item->expr->type;
        if (type->kind >= TYPE_RECORD || type->kind == TYPE_XML) {
            report(checker->context, DIAG_TYPE_MISMATCH, expr_start(item->expr),
                   "a column can't hold a value of type %s", describe(checker, type));
            mark_faulty(item->expr);
        } else if (type->kind == TYPE_NULL && is_aleri && checker->element->stream_kind != STREAM_EXTEND) {
            report(checker->context, DIAG_UNTYPED_NULL, item->expr->pos,
                   "the type of '%s' can't be told from a bare null", item->name->text);
            mark_faulty(item->expr);
        }
    }
}

// An ExtendStream has all its input's columns. An item takes the place of the one of its name, or is added.
static void lay_over_input(Checker *checker, Select *select, const Schema *input)
{
    const Items written = select->items;
    select->copies_all = true;
    select->items = select_items(checker->arena, select);
    select->copies_all = false;
    for (const Item *item = written.items + 1; item < written.items + written.count; item++) {
        const uint32_t index = schema_find(input, item->name);
        Item *old = index == NOT_FOUND ? NULL : &select->items.items[index];
        if (old ? old->is_key : item->is_key) {
            if (!old || !expr_equal(old->expr, item->expr))
                report(checker->context, DIAG_EXTEND_KEY, item->pos,
                       "an ExtendStream keeps its input's key, so it can't set '%s' as part of one",
                       item->name->text);
        } else if (old && old->pos == written.items[0].pos) {
            Expr *value = item->expr->type->kind == TYPE_NULL
                              ? expr_widen(checker->arena, item->expr, old->expr->type)
                              : item->expr;
            *old = (Item){value, item->name, item->comments, item->pos, false};
        } else {
            if (item->expr->type->kind == TYPE_NULL) {
                report(checker->context, DIAG_UNTYPED_NULL, item->expr->pos,
                       "the type of '%s' can't be told from a bare null", item->name->text);
                mark_faulty(item->expr);
            }
            ARRAY_PUSH(checker->arena, select->items, *item);
        }
    }
}

bool is_ungrouped(const Expr *expr, const Grouping *grouping)
{
    for (;; expr = expr->operands[0]) {
        if (expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_AGGREGATE)
            return false;
        FOR_EACH (key, grouping->by)
            if ((*key)->kind == expr->kind && (expr->op == OP_NONE || (*key)->op == expr->op) &&
                expr_equal(*key, expr))
                return false;
        for (uint32_t i = 1; i < expr->count; i++)
            if (is_ungrouped(expr->operands[i], grouping))
                return true;
        if (!expr->count)
            return expr->kind == EXPR_COLUMN;
    }
}

static void group_by_keys(Checker *checker, Select *select)
{
    FOR_EACH (item, select->items)
        if (item->is_key)
            ARRAY_PUSH(checker->arena, select->grouping->by, item->expr);
    FOR_EACH (item, select->items)
        if (!item->is_key && !is_faulty(item->expr) && select->grouping->by.count &&
            is_ungrouped(item->expr, select->grouping))
            report(checker->context, DIAG_UNGROUPED, expr_start(item->expr),
                   "'%s' is neither a key nor aggregated, so it is taken from the group's newest row",
                   item->name->text);
}

static void check_grouping(Checker *checker, Select *select)
{
    Grouping *grouping = select->grouping;
    checker->clause = (Clause){&select->sources, .name = "GROUP BY"};
    FOR_EACH (key, grouping->by)
        *key = check_expr(checker, *key);
    if (checker_is_aleri(checker))
        group_by_keys(checker, select);
    checker->clause.name = "a group's order";
    FOR_EACH (ordering, grouping->order)
        ordering->expr = check_expr(checker, ordering->expr);
    checker->clause = (Clause){&select->sources, .name = "a group filter", .allows_rank = true};
    grouping->filter = check_condition(checker, grouping->filter);
    checker->clause = (Clause){&select->sources, .name = "HAVING", .allows_aggregates = true};
    grouping->having = check_condition(checker, grouping->having);
}

static const Schema *check_columns(Checker *checker, const Items *items)
{
    const Schema *schema = schema_of_items(checker->arena, items);
    report_duplicate_columns(checker, schema);
    return schema;
}

bool expand_stars(Checker *checker, Select *select)
{
    const Items written = select->items;
    uint32_t plain = 0;
    while (plain < written.count && written.items[plain].expr->kind != EXPR_STAR)
        plain++;
    if (plain == written.count)
        return true;
    Items items = {0};
    FOR_EACH (item, written) {
        bool is_found = item->expr->kind != EXPR_STAR;
        if (is_found)
            ARRAY_PUSH(checker->arena, items, *item);
        for (uint32_t i = 0; item->expr->kind == EXPR_STAR && i < select->sources.count; i++) {
            const Source *source = &select->sources.items[i];
            if (item->expr->path.qualifier && item->expr->path.qualifier != source_label(source))
                continue;
            if (!source_schema(source))
                return false;
            is_found = true;
            for (uint32_t index = 0; index < source_schema(source)->columns.count; index++)
                ARRAY_PUSH(
                    checker->arena, items,
                    (Item){.expr = sources_column(checker->arena, &select->sources, item->pos, i, index),
                           .pos = item->pos});
        }
        if (!is_found) {
            report(checker->context, DIAG_UNKNOWN_NAME, item->pos, "'%s' is not a source of this query",
                   item->expr->path.qualifier->text);
            return false;
        }
    }
    select->items = items;
    return true;
}

static const Schema *columns_of_query(Checker *checker, Select *select)
{
    const Expr *first = select->items.items[0].expr;
    const Source *source = &select->sources.items[0];
    select->copies_all = first->kind == EXPR_STAR && select->items.count == 1 && select->sources.count == 1 &&
                         source_schema(source) &&
                         (!first->path.qualifier || first->path.qualifier == source_label(source));
    if (select->copies_all)
        return source_schema(source);
    if (!checker_is_aleri(checker))
        return expand_stars(checker, select) ? schema_of_items(checker->arena, &select->items) : NULL;
    if (first->kind == EXPR_STAR && !source_schema(source))
        return NULL;
    if (first->kind == EXPR_STAR)
        lay_over_input(checker, select, source_schema(source));
    return check_columns(checker, &select->items);
}

const Schema *check_select(Checker *checker, Select *select)
{
    FOR_EACH (source, select->sources)
        check_keep(checker, source->keep, source_schema(source));
    check_joins(checker, select);
    if (select->matching)
        check_pattern(checker, select);
    checker->clause = (Clause){&select->sources, .name = "a filter"};
    select->where = check_condition(checker, select->where);
    find_comma_conditions(checker, select);
    check_items(checker, select);
    if (select->grouping)
        check_grouping(checker, select);
    return columns_of_query(checker, select);
}
