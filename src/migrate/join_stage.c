// A full join on the key of an earlier full join needs ON firstnonnull(a.id, b.id) = c.id, and ON takes only
// columns. So the earlier joins move to a helper, where that key is a column.
#include "migrate/migration.h"

#include "sema/join_key.h"

// The first `count` sources of a query, on their way into a helper.
typedef struct Stage {
    Migration *migration;
    Select inner;
    uint32_t count;
    NameMap taken;
} Stage;

const char *staged_column_name(Migration *migration, const Select *select, const Expr *column)
{
    const Source *source = &select->sources.items[column->column.source];
    return arena_format(migration->arena, "%s_%s", source->name->text,
                        source_schema(source)->columns.items[column->column.index].name->text);
}

static void carry(Stage *stage, Expr *expr, const char *name, bool is_key)
{
    const Item item = {.expr = expr,
                       .name = fresh_column_name(stage->migration, &stage->taken, name),
                       .pos = expr->pos,
                       .is_key = is_key};
    ARRAY_PUSH(stage->migration->arena, stage->inner.items, item);
}

// A column of the helper, under a source number that no query has, until the sources are renumbered.
static Expr *carried(Stage *stage, const Expr *expr)
{
    FOR_EACH (item, stage->inner.items)
        if (expr->kind == item->expr->kind && expr_equal(item->expr, expr))
            return expr_column(stage->migration->arena, expr->pos, NOT_FOUND,
                               ARRAY_INDEX(stage->inner.items, item), expr->type);
    return NULL;
}

static Expr *replace_key(Expr *expr, void *data)
{
    Expr *column = expr_is_call_of(expr, FN_FIRSTNONNULL) ? carried(data, expr) : NULL;
    return column ? column : expr;
}

static Expr *renumber(Expr *expr, void *data)
{
    Stage *stage = data;
    if (expr->kind != EXPR_COLUMN && expr->kind != EXPR_ROW)
        return expr;
    if (expr->column.source < stage->count && expr->kind == EXPR_ROW) {
        report(stage->migration->context, DIAG_NOT_CONVERTIBLE, expr->pos,
               "this join is made in stages, after which this input's hidden columns are gone");
    } else if (expr->column.source < stage->count) {
        if (!carried(stage, expr))
            carry(stage, expr, staged_column_name(stage->migration, &stage->inner, expr), false);
        expr = carried(stage, expr);
    }
    Expr *moved = expr_clone(stage->migration->arena, expr);
    moved->column.source = expr->column.source == NOT_FOUND || expr->column.source < stage->count
                               ? 0
                               : expr->column.source - stage->count + 1;
    return moved;
}

static Expr *move_out(Expr *expr, ExprUse use G_GNUC_UNUSED, void *data)
{
    Arena *arena = ((Stage *)data)->migration->arena;
    return expr_rewrite(arena, expr_rewrite(arena, expr, replace_key, data), renumber, data);
}

static void stage_sources(Migration *migration, Element *element, uint32_t count)
{
    Select *select = element->selects.items;
    Stage stage = {migration, .count = count};
    stage.inner = (Select){.pos = select->pos,
                           .sources = {select->sources.items, count, count},
                           .joins = {select->joins.items, count - 1, count - 1}};
    FOR_EACH (part, join_analyze(migration->arena, &stage.inner)[count - 2].keys.items[0]) {
        const Expr *column = part->columns.items[0];
        carry(&stage, part->expr,
              source_schema(&select->sources.items[column->column.source])
                  ->columns.items[column->column.index]
                  .name->text,
              true);
    }

    select_rewrite(migration->arena, select, &(StmtRewriter){move_out, NULL, &stage});
    const uint32_t gone = count - 1;
    select->joins = (Joins){select->joins.items + gone, select->joins.count - gone, 0};
    select->sources = (Sources){select->sources.items + gone, select->sources.count - gone, 0};
    ARRAY_UNSHARE(migration->arena, select->joins);
    ARRAY_UNSHARE(migration->arena, select->sources);
    FOR_EACH (join, select->joins) {
        join->middle -= gone;
        join->end -= gone;
        ARRAY_UNSHARE(migration->arena, join->on);
        FOR_EACH (equality, join->on)
            *equality = (Equality){move_out(equality->left, USE_VALUE, &stage),
                                   move_out(equality->right, USE_VALUE, &stage)};
    }
    Element *helper = helper_for_query(migration, element, "_stage", SHAPE_WINDOW, stage.inner);
    select->sources.items[0] =
        (Source){.name = helper->base.name, .element = helper, .pos = select->pos, .is_optional = true};
}

static bool is_on_merged_key(const Join *join)
{
    FOR_EACH (equality, join->on)
        if (expr_as_written(equality->left)->kind != EXPR_COLUMN)
            return true;
    return false;
}

void stage_merged_conditions(Migration *migration, Element *element)
{
    const Select *select = element->selects.items;
    const uint32_t written_count = select->joins.count;
    for (uint32_t i = 1; i < select->joins.count; i++) {
        if (!is_on_merged_key(&select->joins.items[i]))
            continue;
        if (element->locals) {
            report(migration->context, DIAG_NOT_CONVERTIBLE, select->joins.items[i].pos,
                   "a chain of full joins is made in stages, which can't share local declarations");
            return;
        }
        stage_sources(migration, element, i + 1);
        i = 0;
    }
    if (select->joins.count < written_count)
        warn_of_split_effects(migration, element, &select->items);
}
