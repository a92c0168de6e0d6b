#include "ir/project.h"

const Source *sources_find(const Sources *sources, const Name *name)
{
    FOR_EACH (source, *sources)
        if (source->name == name)
            return source;
    return NULL;
}

const Schema *source_schema(const Source *source)
{
    return source->element ? source->element->schema : NULL;
}

Expr *sources_column(Arena *arena, const Sources *sources, Pos pos, uint32_t source, uint32_t index)
{
    return expr_column(arena, pos, source, index,
                       source_schema(&sources->items[source])->columns.items[index].type);
}

Select select_all_from(Arena *arena, Pos pos, Element *element)
{
    Select select = {.pos = pos, .copies_all = true};
    ARRAY_PUSH(arena, select.items, (Item){.expr = expr_new(arena, EXPR_STAR, pos, 0, NULL), .pos = pos});
    ARRAY_PUSH(arena, select.sources, (Source){.name = element->base.name, .element = element, .pos = pos});
    return select;
}

Items select_items(Arena *arena, const Select *select)
{
    if (!select->copies_all)
        return select->items;
    const Columns columns = source_schema(&select->sources.items[0])->columns;
    const Pos pos = select->items.items[0].pos;
    Items items = {NEW_MANY(arena, Item, columns.count), columns.count, columns.count};
    for (uint32_t i = 0; i < columns.count; i++)
        items.items[i] = (Item){
            .expr = sources_column(arena, &select->sources, pos, 0, i),
            .name = columns.items[i].name,
            .pos = pos,
            .is_key = columns.items[i].is_key,
        };
    return items;
}

const Schema *schema_of_items(Arena *arena, const Items *items)
{
    Columns columns = {NEW_MANY(arena, Column, items->count), 0, items->count};
    FOR_EACH (item, *items)
        ARRAY_PUSH(
            arena, columns,
            (Column){.name = item->name, .type = item->expr->type, .pos = item->pos, .is_key = item->is_key});
    return schema_new(arena, columns);
}

static void rewrite_in_place(Expr **expr, ExprUse use, const StmtRewriter *rewriter)
{
    if (*expr)
        *expr = rewriter->expr(*expr, use, rewriter->data);
}

void select_rewrite(Arena *arena, Select *select, const StmtRewriter *rewriter)
{
    // Most select lists come through unchanged, and then stay shared.
    const Item *shared = select->items.items;
    for (uint32_t i = 0; i < select->items.count; i++) {
        Expr *expr = rewriter->expr(shared[i].expr, USE_VALUE, rewriter->data);
        if (expr == shared[i].expr)
            continue;
        if (select->items.items == shared)
            ARRAY_UNSHARE(arena, select->items);
        select->items.items[i].expr = expr;
    }
    rewrite_in_place(&select->where, USE_CONDITION, rewriter);
    if (!select->grouping)
        return;
    Grouping *grouping = select->grouping = CLONE(arena, Grouping, select->grouping);
    ARRAY_UNSHARE(arena, grouping->by);
    ARRAY_UNSHARE(arena, grouping->order);
    FOR_EACH (key, grouping->by)
        rewrite_in_place(key, USE_VALUE, rewriter);
    FOR_EACH (ordering, grouping->order)
        rewrite_in_place(&ordering->expr, USE_VALUE, rewriter);
    rewrite_in_place(&grouping->filter, USE_CONDITION, rewriter);
    rewrite_in_place(&grouping->having, USE_CONDITION, rewriter);
}

const char *join_kind_name(JoinKind kind)
{
    static const char *const names[] = {
        [JOIN_INNER] = "INNER", [JOIN_LEFT] = "LEFT", [JOIN_RIGHT] = "RIGHT", [JOIN_FULL] = "FULL"};
    return names[kind];
}
