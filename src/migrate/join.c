// Joins. Aleri takes any key, and drops the rows whose key comes out null. ESP allows just the keys that
// can be neither null nor repeated. So a join is first narrowed to the rows that Aleri kept; and if its key
// is still not one that ESP allows, it is made under a key that is, and then keyed again.
#include "migrate/migration.h"

#include "sema/join_key.h"

static bool passes_nulls(const Expr *expr)
{
    if (expr->kind == EXPR_BUILTIN)
        return expr->builtin->nulls == NULLS_PASS || expr->builtin->nulls == NULLS_STRICT;
    return expr->kind == EXPR_CAST || expr->kind == EXPR_HIDDEN || expr->op == OP_NEGATE ||
           (expr->kind == EXPR_BINARY && operator_level(expr->op) >= LEVEL_SUM);
}

// The sources without whose row the expression is null.
static SourceSet sources_required(const Expr *expr)
{
    SourceSet required = 0;
    for (; passes_nulls(expr) && expr->count; expr = expr->operands[0])
        for (uint32_t i = 1; i < expr->count; i++)
            required |= sources_required(expr->operands[i]);
    if (expr->kind == EXPR_COLUMN || expr->kind == EXPR_ROW)
        return required | source_bit(expr->column.source);
    if (expr->kind != EXPR_BUILTIN || expr->builtin->nulls != NULLS_SKIP)
        return required;
    SourceSet by_all = ~(SourceSet)0;
    for (uint32_t i = 0; i < expr->count; i++)
        by_all &= sources_required(expr->operands[i]);
    return required | by_all;
}

// Stops each outer join from giving rows that would have a null key. Returns whether any changed.
static bool narrow_joins(Migration *migration, Select *select)
{
    SourceSet required = 0;
    FOR_EACH (item, select->items)
        required |= item->is_key ? sources_required(item->expr) : 0;
    const Join *shared = select->joins.items;
    for (uint32_t i = select->joins.count; i-- > 0;) {
        const Join *join = &shared[i];
        const bool keeps_left =
            join_keeps_left(join->kind) && !(required & source_range(join->middle, join->end));
        const bool keeps_right =
            join_keeps_right(join->kind) && !(required & source_range(join->first, join->middle));
        const JoinKind kind = keeps_left && keeps_right ? JOIN_FULL
                              : keeps_left              ? JOIN_LEFT
                              : keeps_right             ? JOIN_RIGHT
                                                        : JOIN_INNER;
        // A row that needs a match needs the rows that the condition reads, unless a later join may do
        // without it.
        bool is_always_there = true;
        for (uint32_t later = i + 1; later < select->joins.count; later++)
            is_always_there &= !join_keeps_right(select->joins.items[later].kind);
        if (kind == JOIN_INNER && (is_always_there || (required & source_range(join->first, join->end))))
            FOR_EACH (equality, join->on)
                required |= sources_required(equality->left);
        if (kind == join->kind)
            continue;
        report(migration->context, DIAG_JOIN_NARROWED, join->pos,
               "this becomes %s %s JOIN: Aleri dropped its other rows, whose key is null",
               kind == JOIN_INNER ? "an" : "a", join_kind_name(kind));
        if (select->joins.items == shared)
            ARRAY_UNSHARE(migration->arena, select->joins);
        select->joins.items[i].kind = kind;
    }
    return select->joins.items != shared;
}

// Returns whether the key was of the kind that --full-join-keys is about, and is dealt with.
static bool repair_full_join_key(Migration *migration, Element *element, const JoinStep *steps)
{
    Select *select = element->selects.items, merged = *select;
    const FullJoinKeys choice = migration->options->full_join_keys;
    const Item *key =
        choice == FULL_JOIN_KEYS_LEFT ? NULL : join_merge_keys(migration->arena, &merged, steps);
    if (!key)
        return false;
    if (choice == FULL_JOIN_KEYS_BOTH) {
        report(migration->context, DIAG_FULL_JOIN_KEY, expr_start(key->expr),
               "'%s' now comes from whichever side has the row; Aleri is documented to have dropped the rows "
               "without this side",
               key->name->text);
        *select = merged;
        stage_merged_conditions(migration, element);
        return true;
    }
    for (uint32_t i = 0; i < select->items.count; i++) {
        Expr *written = select->items.items[i].expr;
        const bool is_bare = merged.items.items[i].expr != written && written->kind == EXPR_COLUMN;
        merged.items.items[i].expr = is_bare ? expr_builtin(migration->arena, written->pos, FN_FIRSTNONNULL,
                                                            written->type, 1, &written)
                                             : written;
    }
    select->items = merged.items;
    return true;
}

// What the declared key tells about a joined row.
typedef struct Knowledge {
    const Select *select;
    Arena *arena;
    Exprs columns;
    SourceSet rows;
} Knowledge;

static bool is_known(const Knowledge *knowledge, const Expr *column)
{
    column = expr_as_written(column);
    FOR_EACH (known, knowledge->columns)
        if (expr_equal(*known, column))
            return true;
    return knowledge->rows & source_bit(column->column.source);
}

static bool learn_column(const Expr *expr, void *data)
{
    Knowledge *knowledge = data;
    if (expr->kind == EXPR_COLUMN && !is_known(knowledge, expr))
        ARRAY_PUSH(knowledge->arena, knowledge->columns, (Expr *)expr);
    return false;
}

// A whole key tells the whole row, and an inner join's condition tells one column from another.
static void draw_conclusions(Knowledge *knowledge)
{
    const Select *select = knowledge->select;
    for (uint64_t columns = NOT_FOUND, rows = 0;
         columns != knowledge->columns.count || rows != knowledge->rows;) {
        columns = knowledge->columns.count;
        rows = knowledge->rows;
        for (uint32_t source = 0; source < select->sources.count; source++) {
            bool has_key = true;
            FOR_EACH (index, source_schema(&select->sources.items[source])->key)
                has_key &= is_known(knowledge, &(Expr){.kind = EXPR_COLUMN, .column = {source, *index}});
            knowledge->rows |= has_key ? source_bit(source) : 0;
        }
        FOR_EACH (join, select->joins) {
            FOR_EACH (equality, join->on) {
                if (join->kind == JOIN_INNER &&
                    (is_known(knowledge, equality->left) || is_known(knowledge, equality->right))) {
                    learn_column(expr_as_written(equality->left), knowledge);
                    learn_column(expr_as_written(equality->right), knowledge);
                }
            }
        }
    }
}

static bool is_part_known(const Knowledge *knowledge, const KeyPart *part)
{
    FOR_EACH (item, knowledge->select->items)
        if (item->is_key && key_part_fit(part, item->expr) >= FIT_OTHER_FORM)
            return true;
    FOR_EACH (side, part->sides) {
        bool has_side = false;
        FOR_EACH (column, part->columns)
            has_side |= (*side & source_bit((*column)->column.source)) && is_known(knowledge, *column);
        if (!has_side)
            return false;
    }
    return true;
}

// The parts of a legal key that the declared key leaves open, for the legal key that has fewest.
// With `trusts_expressions`, a computed key column is taken to tell the columns that it is computed from.
static JoinKey open_parts(Migration *migration, const Select *select, const JoinStep *last,
                          bool trusts_expressions)
{
    Knowledge knowledge = {.select = select, .arena = migration->arena};
    FOR_EACH (item, select->items)
        if (item->is_key && (trusts_expressions || item->expr->kind == EXPR_COLUMN))
            expr_find(item->expr, learn_column, &knowledge);
    draw_conclusions(&knowledge);
    JoinKey fewest = {0};
    FOR_EACH (key, last->keys) {
        JoinKey open = {0};
        FOR_EACH (part, *key)
            if (!is_part_known(&knowledge, part))
                ARRAY_PUSH(migration->arena, open, *part);
        if (key == last->keys.items || open.count < fewest.count)
            fewest = open;
    }
    return fewest;
}

// Gives the join's items a legal key: those that are one already, and others added.
static Items with_legal_key(Migration *migration, const Select *select, const JoinKey *key)
{
    Items items = select->items;
    ARRAY_UNSHARE(migration->arena, items);
    NameMap taken = {0};
    FOR_EACH (item, items) {
        item->is_key = false;
        name_map_set(migration->arena, &taken, item->name, item->name);
    }
    FOR_EACH (part, *key) {
        uint32_t i = 0;
        while (i < items.count &&
               (items.items[i].is_key || key_part_fit(part, items.items[i].expr) != FIT_EXACT))
            i++;
        if (i == items.count) {
            const Name *name = fresh_column_name(
                migration, &taken, staged_column_name(migration, select, part->columns.items[0]));
            ARRAY_PUSH(migration->arena, items, (Item){.expr = part->expr, .name = name, .pos = select->pos});
        }
        items.items[i].is_key = true;
    }
    return items;
}

// Aleri's join dropped a row with a null key alone. A window would reject the whole transaction.
static void drop_null_keys(Arena *arena, Select *joining, const Items *declared)
{
    const Type *boolean = type_basic(TYPE_BOOLEAN);
    FOR_EACH (item, *declared) {
        if (!item->is_key || item->expr->is_never_null ||
            joining->items.items[ARRAY_INDEX(*declared, item)].is_key)
            continue;
        Expr *is_null = expr_builtin(arena, item->pos, FN_ISNULL, type_basic(TYPE_INTEGER), 1, &item->expr);
        joining->where =
            expr_and(arena, joining->where, expr_unary(arena, item->pos, OP_NOT, is_null, boolean), boolean);
    }
}

static bool is_changeable(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return (expr->kind == EXPR_BUILTIN && expr->builtin->role == BUILTIN_VOLATILE) || expr->is_over_cache ||
           expr->kind == EXPR_ASSIGN || is_step_of_one(expr->op);
}

static bool is_variable(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    return expr->kind == EXPR_VARIABLE && expr->variable->role != VARIABLE_PARAMETER;
}

// The second window remembers each row's key, where the join itself works it out again for a delete.
static void check_key_is_steady(Migration *migration, const Items *declared)
{
    FOR_EACH (item, *declared) {
        const Expr *cause = item->is_key ? expr_find(item->expr, is_changeable, NULL) : NULL;
        if (cause)
            report(migration->context, DIAG_NOT_CONVERTIBLE, cause->pos,
                   "the key column '%s' does not follow from the joined rows alone", item->name->text);
        cause = item->is_key && !cause ? expr_find(item->expr, is_variable, NULL) : NULL;
        if (cause)
            diagnostic_advise(
                migration->context,
                report(migration->context, DIAG_SPLIT_EFFECTS, cause->pos,
                       "the key column '%s' reads a variable, so rows may differ once that changes",
                       item->name->text),
                "If '%s' keeps its value, pass --allow split-effects:ELEMENT.", cause->variable->name->text);
    }
}

static void key_again(Migration *migration, Element *element, const JoinKey *legal)
{
    Arena *arena = migration->arena;
    Select *select = element->selects.items, joining = *select;
    const Items declared = select->items;
    joining.items = with_legal_key(migration, select, legal);
    check_key_is_steady(migration, &declared);
    warn_of_split_effects(migration, element, &declared);
    drop_null_keys(arena, &joining, &declared);
    Element *joined = helper_for_query(migration, element, "_joined", SHAPE_WINDOW, joining);
    joined->locals = element->locals;
    element->locals = NULL;
    report(migration->context, DIAG_JOIN_REKEYED, element->base.pos,
           "ESP does not allow this key for the join, so it is made in '%s' and keyed again",
           joined->base.name->text);

    *select = select_all_from(arena, select->pos, joined);
    select->copies_all = false;
    select->items = (Items){0};
    FOR_EACH (item, declared) {
        Expr *column = sources_column(arena, &select->sources, item->pos, 0, ARRAY_INDEX(declared, item));
        ARRAY_PUSH(arena, select->items,
                   (Item){.expr = column, .name = item->name, .pos = item->pos, .is_key = item->is_key});
    }
}

// ESP allows firstnonnull(left, right) for any one-to-one full join, but it is unique only if rows with
// equal keys always meet.
static void warn_of_unmet_rows(Migration *migration, const Select *select, const JoinStep *steps)
{
    FOR_EACH (join, select->joins) {
        const JoinStep *step = &steps[ARRAY_INDEX(select->joins, join)];
        if (join->kind != JOIN_FULL || !step->keys.count)
            continue;
        bool is_chained = false;
        FOR_EACH (part, step->keys.items[0])
            is_chained |= part->sides.count > 2;
        if (step->pairs_keys_only && !is_chained)
            continue;
        Diagnostic *diagnostic =
            report(migration->context, DIAG_COMPUTED_JOIN_KEY, join->pos,
                   "rows with equal keys don't meet here if %s, and then come out as two rows with one key",
                   is_chained ? "an earlier input lacks that key" : "the rest of the condition fails");
        diagnostic_advise(migration->context, diagnostic, "Check that this can't happen, or %s.",
                          is_chained ? "make each full join a stream of its own" : "join on the keys alone");
    }
}

static bool has_sound_key(const Element *element)
{
    FOR_EACH (item, element->selects.items[0].items)
        if (item->is_key && item->expr->type->kind == TYPE_ERROR)
            return false;
    return element->schema->key.count > 0;
}

void repair_join(Migration *migration, Element *element)
{
    Select *select = element->selects.items;
    if (!element->selects.count || !join_is_sound(select) || !has_sound_key(element))
        return;
    // Most joins need no repair, and then nothing of their analysis is kept.
    Arena *scratch = &migration->context->scratch;
    const JoinStep *steps = join_analyze(scratch, select);
    const bool is_legal =
        join_best_fit(scratch, &steps[select->joins.count - 1], &select->items, NULL) == FIT_EXACT;
    steps = is_legal ? steps : join_analyze(migration->arena, select);
    if (!is_legal && repair_full_join_key(migration, element, steps))
        return;
    if (!is_legal && narrow_joins(migration, select))
        steps = join_analyze(migration->arena, select);
    warn_of_unmet_rows(migration, select, steps);
    const JoinStep *last = &steps[select->joins.count - 1];
    if (is_legal || !last->keys.count ||
        join_best_fit(migration->arena, last, &select->items, NULL) == FIT_EXACT)
        return;

    // No other key gives the same rows, so the join is left for the rules to refuse.
    if (open_parts(migration, select, last, true).count)
        return;
    if (open_parts(migration, select, last, false).count)
        report(migration->context, DIAG_COMPUTED_JOIN_KEY, element->base.pos,
               "the key of this join is computed, and two rows may get the same one");
    key_again(migration, element, &last->keys.items[0]);
}
