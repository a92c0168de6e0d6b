// Aggregates. ESP wants their key deduced from GROUP BY, and orders a group by columns only.
#include "migrate/migration.h"

// ESP keys the first column that equals a GROUP BY expression, which must not be another than Aleri's.
static void protect_key_columns(Migration *migration, Select *select)
{
    const Item *shared = select->items.items;
    for (uint32_t key = 0; key < select->items.count; key++) {
        for (uint32_t i = 0; shared[key].is_key && i < key; i++) {
            Expr *value = select->items.items[i].expr;
            if (shared[i].is_key || !expr_equal(value, shared[key].expr))
                continue;
            if (select->items.items == shared)
                ARRAY_UNSHARE(migration->arena, select->items);
            select->items.items[i].expr =
                expr_builtin(migration->arena, value->pos, FN_LAST, value->type, 1, &value);
        }
    }
}

static bool is_own_state(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return (expr->kind == EXPR_VARIABLE && expr->variable->role == VARIABLE_ELEMENT) ||
           expr->kind == EXPR_FUNCTION;
}

// A helper adds a column for each expression. The input's columns keep their places, so nothing else changes.
static void order_by_columns(Migration *migration, const Element *element, Select *select)
{
    Source *source = &select->sources.items[0];
    Select wider = select_all_from(migration->arena, source->pos, source->element);
    NameMap taken = {0};
    FOR_EACH (ordering, select->grouping->order) {
        Expr *expr = ordering->expr;
        if (expr->kind == EXPR_COLUMN || expr->kind == EXPR_HIDDEN || expr->type->kind <= TYPE_NULL)
            continue;
        if (element->locals && expr_find(expr, is_own_state, NULL)) {
            report(migration->context, DIAG_NOT_CONVERTIBLE, expr_start(expr),
                   "ESP orders a group by columns, and this can't be computed outside the stream");
            continue;
        }
        if (wider.copies_all) {
            wider.items = select_items(migration->arena, &wider);
            wider.copies_all = false;
            FOR_EACH (item, wider.items)
                name_map_set(migration->arena, &taken, item->name, item);
        }
        ordering->expr = expr_column(migration->arena, expr->pos, 0, wider.items.count, expr->type);
        ARRAY_PUSH(
            migration->arena, wider.items,
            (Item){.expr = expr, .name = fresh_column_name(migration, &taken, "sort_key"), .pos = expr->pos});
    }
    warn_of_split_effects(migration, element, &wider.items);
    // A delta stream would do below a window too, but rows recovered from a log store don't pass through one.
    if (!wider.copies_all)
        redirect(source, helper_for_query(migration, element, "_sortable", source->element->shape, wider));
}

void repair_grouping(Migration *migration, Element *element)
{
    Select *select = element->selects.items;
    if (!element->selects.count || !select->grouping)
        return;
    element->is_key_deduced = true;
    protect_key_columns(migration, select);
    if (select->grouping->order.count && source_schema(&select->sources.items[0]))
        order_by_columns(migration, element, select);
}
