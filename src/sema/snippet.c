// Code that stands outside any project: what `eval` is given, and queries over a project's rows.
#include "sema/checker.h"

// It follows SPLASH's rules, whatever the language of the project that it reads.
static Checker checker_for(Context *context, const Type *money)
{
    Project *project = project_new(&context->arena, DIALECT_ALERI, TARGET_ESP51);
    project->money = money;
    return (Checker){.context = context, .arena = &context->arena, .project = project};
}

// Drops the findings that matter only to a migration.
static void finish(Context *context, uint32_t first)
{
    uint32_t kept = first;
    for (uint32_t i = first; i < context->diagnostics.count; i++) {
        Diagnostic *diagnostic = context->diagnostics.items[i];
        if (diagnostic->code != DIAG_DATE_ARITHMETIC && diagnostic->code != DIAG_MONEY_ROUNDING)
            context->diagnostics.items[kept++] = diagnostic;
    }
    context->diagnostics.count = kept;
}

Expr *sema_resolve_snippet(Context *context, const Type *money, Stmt *block, Expr *expr)
{
    const uint32_t first = context->diagnostics.count;
    Checker checker = checker_for(context, money);
    declare_all(&checker, block, VARIABLE_GLOBAL);
    check_declared(&checker, block);
    for (uint32_t i = 0; block && i < block->block.statements.count; i++)
        if (!stmt_is_declaration(block->block.statements.items[i]))
            check_stmt(&checker, block->block.statements.items[i]);
    checker.clause.name = "an expression outside a query";
    expr = check_expr(&checker, expr);
    finish(context, first);
    return expr;
}

// Each column of VALUES gets the type that holds all its cells.
static void check_cells(Checker *checker, Exprs cells, Element *element)
{
    Columns columns = element->declared->columns;
    checker->clause.name = "VALUES";
    FOR_EACH (cell, cells)
        *cell = check_expr(checker, *cell);
    Expr *all = expr_new(checker->arena, EXPR_LIST, element->base.pos, cells.count, cells.items);
    for (uint32_t i = 0; i < columns.count; i++)
        columns.items[i].type =
            unify_operands(checker, all, i, columns.count, cells.count - columns.count + i);
    memcpy(cells.items, all->operands, cells.count * sizeof(Expr *));
    report_duplicate_columns(checker, element->schema = element->declared);
}

const Element *sema_find_element(Context *context, const Project *project, NameRef name)
{
    const Element *element = name_map_get(&project->by_name, name.name);
    if (!element) {
        Suggestion suggestion = suggestion_for(context, name.name->text);
        suggest_from_map(&suggestion, &project->by_name);
        suggestion_give(&suggestion, report(context, DIAG_UNKNOWN_STREAM, name.pos,
                                            "there is no table, window or stream '%s'", name.name->text));
    }
    return element;
}

static void check_source(Checker *checker, const Project *project, Query *query, Source *source)
{
    if (query->cells.count) {
        check_cells(checker, query->cells, source->element);
        return;
    }
    source->element =
        (Element *)sema_find_element(checker->context, project, (NameRef){source->name, source->pos});
    const Element *element = source->element;
    if (element && (element->shape == SHAPE_DELTA || (element->shape == SHAPE_STREAM && element->key_pos)))
        report(checker->context, DIAG_MISPLACED, source->pos, "'%s' gives changes, and has no rows to query",
               source->name->text);
}

static Expr *check_cell(Checker *checker, Expr *expr)
{
    expr = check_expr(checker, expr);
    if (expr->type->kind < TYPE_RECORD)
        return expr;
    report(checker->context, DIAG_TYPE_MISMATCH, expr_start(expr), "a column can't hold a value of type %s",
           describe(checker, expr->type));
    return mark_faulty(expr);
}

// In GROUP BY and ORDER BY, a number or an alias stands for that item of the select list.
static Expr *check_key(Checker *checker, const Items *items, Expr *key)
{
    const bool is_number = key->kind == EXPR_LITERAL && type_is_whole(key->type);
    FOR_EACH (item, *items)
        if (is_number ? key->literal.integer == ARRAY_INDEX(*items, item) + 1
                      : key->kind == EXPR_NAME && key->path.name == item->name)
            return item->expr;
    if (is_number)
        report(checker->context, DIAG_UNKNOWN_NAME, key->pos, "the select list has no item of this number");
    return check_cell(checker, key);
}

static void check_groups(Checker *checker, Select *select)
{
    checker->clause = (Clause){&select->sources, .name = "GROUP BY"};
    FOR_EACH (key, select->grouping->by) {
        // Here a column of the source comes before an alias.
        const bool is_column =
            (*key)->kind == EXPR_NAME && select->sources.count &&
            schema_find(source_schema(select->sources.items), (*key)->path.name) != NOT_FOUND;
        const Pos pos = (*key)->pos;
        *key = is_column ? check_expr(checker, *key) : check_key(checker, &select->items, *key);
        if ((*key)->has_aggregate && !is_faulty(*key))
            report(checker->context, DIAG_AGGREGATE, pos, "rows can't be grouped by an aggregate");
    }
    checker->clause = (Clause){&select->sources, .allows_aggregates = true};
    select->grouping->having = check_condition(checker, select->grouping->having);
}

static void require_grouped(Checker *checker, const Expr *expr, const Grouping *grouping)
{
    if (expr && !is_faulty(expr) && is_ungrouped(expr, grouping))
        diagnostic_advise(checker->context,
                          report(checker->context, DIAG_AGGREGATE, expr_start(expr),
                                 "this uses a column that is neither grouped nor aggregated"),
                          "Add the column to GROUP BY, or put it in an aggregate function.");
}

static void settle_grouping(Checker *checker, Query *query)
{
    Select *select = &query->select;
    Exprs results = {0};
    FOR_EACH (item, select->items)
        ARRAY_PUSH(checker->arena, results, item->expr);
    FOR_EACH (ordering, query->order)
        ARRAY_PUSH(checker->arena, results, ordering->expr);
    FOR_EACH (result, results)
        if ((*result)->has_aggregate && !select->grouping)
            select->grouping = NEW(checker->arena, Grouping);
    if (!select->grouping)
        return;
    ARRAY_PUSH(checker->arena, results, select->grouping->having);
    FOR_EACH (result, results)
        require_grouped(checker, *result, select->grouping);
}

static const Schema *result_columns(Checker *checker, const Select *select)
{
    Items items = select->items;
    ARRAY_UNSHARE(checker->arena, items);
    FOR_EACH (item, items) {
        if (!item->name && item->expr->kind == EXPR_COLUMN)
            item->name = source_schema(select->sources.items)->columns.items[item->expr->column.index].name;
        if (!item->name)
            item->name = name_of(checker->context,
                                 arena_format(checker->arena, "column%u", ARRAY_INDEX(items, item) + 1));
    }
    return schema_of_items(checker->arena, &items);
}

static void check_query(Checker *checker, Query *query)
{
    Select *select = &query->select;
    checker->clause = (Clause){&select->sources, .name = "WHERE"};
    select->where = check_condition(checker, select->where);
    checker->clause = (Clause){&select->sources, .allows_aggregates = true};
    FOR_EACH (item, select->items)
        if (item->expr->kind != EXPR_STAR || !select->sources.count)
            item->expr = check_cell(checker, item->expr);
    if (select->sources.count && !expand_stars(checker, select))
        return;
    FOR_EACH (ordering, query->order)
        ordering->expr = check_key(checker, &select->items, ordering->expr);
    if (select->grouping)
        check_groups(checker, select);
    settle_grouping(checker, query);
    checker->clause = (Clause){.name = "EXPECT"};
    query->expected = query->expected ? check_cell(checker, query->expected) : NULL;
    query->schema = result_columns(checker, select);
}

bool sema_resolve_query(Context *context, const Project *project, Query *query)
{
    const uint32_t first = context->diagnostics.count;
    Checker checker = checker_for(context, project->money);
    Source *source = query->select.sources.items;
    if (source)
        check_source(&checker, project, query, source);
    if (!source || source_schema(source))
        check_query(&checker, query);
    finish(context, first);
    return query->schema && !diagnostics_since(context, first, GRAVITY_ERROR);
}
