#include "sema/join_key.h"

// Each one-to-one inner join can double the legal keys. Real joins have a few.
enum { MOST_KEYS = 64 };

static bool is_column(const Expr *expr)
{
    return expr_as_written(expr)->kind == EXPR_COLUMN && expr->type->kind != TYPE_ERROR;
}

bool join_is_sound(const Select *select)
{
    FOR_EACH (source, select->sources)
        if (!source_schema(source))
            return false;
    FOR_EACH (join, select->joins)
        FOR_EACH (equality, join->on)
            if (!is_column(equality->left) || !is_column(equality->right))
                return false;
    return select->joins.count > 0;
}

static bool part_has(const KeyPart *part, const Expr *column)
{
    FOR_EACH (candidate, part->columns)
        if (expr_equal(*candidate, column))
            return true;
    return false;
}

JoinKeys join_keys_of_source(Arena *arena, const Select *select, uint32_t source)
{
    JoinKey key = {0};
    FOR_EACH (index, source_schema(&select->sources.items[source])->key) {
        KeyPart part = {.expr = sources_column(arena, &select->sources, select->pos, source, *index)};
        ARRAY_PUSH(arena, part.columns, part.expr);
        ARRAY_PUSH(arena, part.sides, source_bit(source));
        ARRAY_PUSH(arena, key, part);
    }
    JoinKeys keys = {0};
    if (key.count)
        ARRAY_PUSH(arena, keys, key);
    return keys;
}

static JoinKeys keys_of_side(Arena *arena, const Select *select, const JoinStep *steps, uint32_t first,
                             uint32_t end)
{
    FOR_EACH (join, select->joins)
        if (join->first == first && join->end == end)
            return steps[ARRAY_INDEX(select->joins, join)].keys;
    return join_keys_of_source(arena, select, first);
}

// The column that the condition equates with the part, or null.
static Expr *partner_of(const Join *join, const KeyPart *part)
{
    FOR_EACH (equality, join->on) {
        if (part_has(part, equality->left))
            return expr_as_written(equality->right);
        if (part_has(part, equality->right))
            return expr_as_written(equality->left);
    }
    return NULL;
}

static const JoinKey *find_covered(const Join *join, const JoinKeys *keys)
{
    FOR_EACH (key, *keys) {
        uint32_t covered = 0;
        while (covered < key->count && partner_of(join, &key->items[covered]))
            covered++;
        if (covered == key->count)
            return key;
    }
    return NULL;
}

static const KeyPart *find_part(const JoinKey *key, const Expr *column)
{
    FOR_EACH (part, *key)
        if (column && part_has(part, column))
            return part;
    return NULL;
}

// A part that either of two parts may fill or, if `needs_both`, that must name both.
static KeyPart unite(Arena *arena, const KeyPart *left, const KeyPart *right, bool needs_both)
{
    KeyPart part = *left;
    ARRAY_UNSHARE(arena, part.columns);
    ARRAY_UNSHARE(arena, part.sides);
    FOR_EACH (column, right->columns)
        ARRAY_PUSH(arena, part.columns, *column);
    if (!needs_both) {
        part.sides.items[0] |= right->sides.items[0];
        return part;
    }
    FOR_EACH (side, right->sides)
        ARRAY_PUSH(arena, part.sides, *side);
    const Type *type =
        left->expr->type->kind >= right->expr->type->kind ? left->expr->type : right->expr->type;
    Expr *sides[] = {expr_widen(arena, left->expr, type), expr_widen(arena, right->expr, type)};
    part.expr = expr_builtin(arena, left->expr->pos, FN_FIRSTNONNULL, type, 2, sides);
    return part;
}

// Unites the two keys part by part. The result is empty unless the condition pairs them off.
static JoinKey pair_keys(Arena *arena, const Join *join, const JoinKey *left, const JoinKey *right)
{
    JoinKey key = {0};
    FOR_EACH (part, *left) {
        const KeyPart *partner = find_part(right, partner_of(join, part));
        if (!partner || left->count != right->count || !part_has(part, partner_of(join, partner)) ||
            (join->kind != JOIN_FULL && part->sides.count + partner->sides.count > 2))
            return (JoinKey){0};
        ARRAY_PUSH(arena, key, unite(arena, part, partner, join->kind == JOIN_FULL));
    }
    return key;
}

static void add_keys(Arena *arena, JoinKeys *keys, const JoinKeys *more)
{
    FOR_EACH (key, *more)
        if (keys->count < MOST_KEYS)
            ARRAY_PUSH(arena, *keys, *key);
}

static void add_products(Arena *arena, JoinKeys *keys, const JoinKeys *left, const JoinKeys *right)
{
    for (uint32_t i = 0; i < MIN(left->count * right->count, MOST_KEYS); i++) {
        JoinKey both = left->items[i / right->count];
        ARRAY_UNSHARE(arena, both);
        FOR_EACH (part, right->items[i % right->count])
            ARRAY_PUSH(arena, both, *part);
        ARRAY_PUSH(arena, *keys, both);
    }
}

// The table of ESP's "Key Field Rules".
static JoinStep analyze_step(Arena *arena, const Join *join, const JoinKeys *left, const JoinKeys *right)
{
    const JoinKey *left_key = find_covered(join, left), *right_key = find_covered(join, right);
    JoinStep step = {.is_left_one = left_key != NULL, .is_right_one = right_key != NULL};
    const bool may_pair = left_key && right_key && (join->kind == JOIN_INNER || join->kind == JOIN_FULL);
    const JoinKey paired = may_pair ? pair_keys(arena, join, left_key, right_key) : (JoinKey){0};
    step.pairs_keys_only = paired.count && paired.count == join->on.count;
    step.is_refused = (join_keeps_left(join->kind) && !right_key) ||
                      (join_keeps_right(join->kind) && !left_key) ||
                      (join->kind == JOIN_FULL && !paired.count);
    if (step.is_refused)
        return step;
    if (paired.count)
        ARRAY_PUSH(arena, step.keys, paired);
    if (right_key && !join_keeps_right(join->kind))
        add_keys(arena, &step.keys, left);
    if (left_key && !join_keeps_left(join->kind))
        add_keys(arena, &step.keys, right);
    if (!left_key && !right_key)
        add_products(arena, &step.keys, left, right);
    return step;
}

JoinStep *join_analyze(Arena *arena, const Select *select)
{
    JoinStep *steps = NEW_MANY(arena, JoinStep, select->joins.count);
    FOR_EACH (join, select->joins) {
        const JoinKeys left = keys_of_side(arena, select, steps, join->first, join->middle);
        const JoinKeys right = keys_of_side(arena, select, steps, join->middle, join->end);
        steps[ARRAY_INDEX(select->joins, join)] = analyze_step(arena, join, &left, &right);
    }
    return steps;
}

const char *join_cardinality(const JoinStep *step)
{
    static const char *const names[2][2] = {{"many-to-many", "many-to-one"}, {"one-to-many", "one-to-one"}};
    return names[step->is_left_one][step->is_right_one];
}

// Adds the sources of the columns that `expr` chooses among. False unless all are the part's.
static bool gather_choices(const KeyPart *part, const Expr *expr, SourceSet *named, bool *has_other_form)
{
    expr = expr_as_written(expr);
    if (expr->kind == EXPR_COLUMN) {
        *named |= source_bit(expr->column.source);
        return part_has(part, expr);
    }
    const bool is_other_form = expr_is_call_of(expr, FN_IFNULL) || expr_is_call_of(expr, FN_COALESCE);
    *has_other_form |= is_other_form;
    if (!is_other_form && !expr_is_call_of(expr, FN_FIRSTNONNULL))
        return false;
    for (uint32_t i = 0; i < expr->count; i++)
        if (!gather_choices(part, expr->operands[i], named, has_other_form))
            return false;
    return true;
}

KeyFit key_part_fit(const KeyPart *part, const Expr *expr)
{
    SourceSet named = 0;
    bool has_other_form = false;
    if (!gather_choices(part, expr, &named, &has_other_form))
        return FIT_NONE;
    if (is_column(expr))
        return part->sides.count == 1 ? FIT_EXACT : FIT_BARE;
    if (part->sides.count == 1)
        return FIT_NONE;
    FOR_EACH (side, part->sides)
        if (!(named & *side))
            return FIT_ONE_SIDED;
    return has_other_form ? FIT_OTHER_FORM : FIT_EXACT;
}

// The worst fit when the key items are paired off with the parts of the key; FIT_NONE if they can't be.
static KeyFit join_key_fit(Arena *arena, const JoinKey *key, const Items *items, const KeyPart **parts)
{
    bool *is_taken = NEW_MANY(arena, bool, key->count);
    KeyFit worst = FIT_EXACT;
    uint32_t paired = 0;
    FOR_EACH (item, *items) {
        KeyFit fit = item->is_key ? FIT_NONE : FIT_EXACT;
        for (uint32_t i = 0; fit == FIT_NONE && i < key->count; i++) {
            if (is_taken[i] || (fit = key_part_fit(&key->items[i], item->expr)) == FIT_NONE)
                continue;
            is_taken[i] = true;
            paired++;
            if (parts)
                parts[ARRAY_INDEX(*items, item)] = &key->items[i];
        }
        worst = MIN(worst, fit);
    }
    return paired == key->count ? worst : FIT_NONE;
}

KeyFit join_best_fit(Arena *arena, const JoinStep *step, const Items *items, const KeyPart **parts)
{
    const JoinKey *best = NULL;
    KeyFit best_fit = FIT_NONE;
    FOR_EACH (key, step->keys) {
        const KeyFit fit = join_key_fit(arena, key, items, NULL);
        if (fit > best_fit) {
            best = key;
            best_fit = fit;
        }
    }
    return best && parts ? join_key_fit(arena, best, items, parts) : best_fit;
}

static const char *describe_choices(Arena *arena, const Select *select, const Expr *expr)
{
    expr = expr_as_written(expr);
    if (expr->kind != EXPR_COLUMN)
        return arena_format(arena, "firstnonnull(%s, %s)", describe_choices(arena, select, expr->operands[0]),
                            describe_choices(arena, select, expr->operands[1]));
    const Source *source = &select->sources.items[expr->column.source];
    return arena_format(arena, "%s.%s", source_label(source)->text,
                        source_schema(source)->columns.items[expr->column.index].name->text);
}

const char *key_part_describe(Arena *arena, const Select *select, const KeyPart *part)
{
    return describe_choices(arena, select, part->expr);
}

// The parts of a side's key that the condition leaves out.
static const char *list_uncovered(Arena *arena, const Select *select, const Join *join, const JoinKeys *keys)
{
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (part, keys->items[0])
        if (!partner_of(join, part))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                                   key_part_describe(arena, select, part));
    return arena_string(arena, list->str, list->len);
}

bool join_report_refusal(Context *context, const Select *select, const JoinStep *steps)
{
    Arena *arena = &context->arena;
    FOR_EACH (join, select->joins) {
        const JoinStep *step = &steps[ARRAY_INDEX(select->joins, join)];
        const JoinKeys left = keys_of_side(arena, select, steps, join->first, join->middle);
        const JoinKeys right = keys_of_side(arena, select, steps, join->middle, join->end);
        const JoinKeys *many = join_keeps_left(join->kind) && !step->is_right_one ? &right : &left;
        if (!step->is_refused || !many->count || !right.count)
            continue;
        if (step->is_left_one && step->is_right_one) {
            report(context, DIAG_JOIN_CARDINALITY, join->pos,
                   "a FULL JOIN must pair each key column with one of the other side");
            return true;
        }
        const char *open = list_uncovered(arena, select, join, many);
        Diagnostic *diagnostic = report(context, DIAG_JOIN_CARDINALITY, join->pos,
                                        "ESP refuses a %s JOIN that is %s: the condition does not cover %s",
                                        join_kind_name(join->kind), join_cardinality(step), open);
        diagnostic_advise(context, diagnostic,
                          "Add %s to the condition; or add %s to the key, and make the join an inner one.",
                          open, open);
        return true;
    }
    return false;
}

// Without this, rows that two later inputs share would not meet, and would come out with the same key.
static void merge_conditions(Arena *arena, Select *select, const JoinStep *steps)
{
    ARRAY_UNSHARE(arena, select->joins);
    for (uint32_t i = 1; i < select->joins.count; i++) {
        Join *join = &select->joins.items[i];
        if (join->kind != JOIN_FULL)
            continue;
        ARRAY_UNSHARE(arena, join->on);
        const JoinKey *key = find_covered(join, &steps[i - 1].keys);
        FOR_EACH (equality, join->on) {
            const KeyPart *part = find_part(key, equality->left);
            if (part->sides.count == 1)
                continue;
            const Type *type =
                part->expr->type->kind > equality->left->type->kind ? part->expr->type : equality->left->type;
            *equality =
                (Equality){expr_widen(arena, part->expr, type), expr_widen(arena, equality->right, type)};
        }
    }
}

const Item *join_merge_keys(Arena *arena, Select *select, const JoinStep *steps)
{
    FOR_EACH (join, select->joins)
        if (join->kind == JOIN_FULL && !steps[ARRAY_INDEX(select->joins, join)].pairs_keys_only)
            return NULL;
    const KeyPart **parts = NEW_MANY(arena, const KeyPart *, select->items.count);
    const KeyFit fit = join_best_fit(arena, &steps[select->joins.count - 1], &select->items, parts);
    if (fit != FIT_BARE && fit != FIT_ONE_SIDED)
        return NULL;
    const Item *written = select->items.items, *first_changed = NULL;
    // Where one side's key is wider than the column, a key of that side might not fit in it.
    for (uint32_t i = 0; i < select->items.count; i++)
        if (parts[i] && !type_equal(parts[i]->expr->type, written[i].expr->type))
            return NULL;
    ARRAY_UNSHARE(arena, select->items);
    for (uint32_t i = 0; i < select->items.count; i++) {
        if (!parts[i] || parts[i]->sides.count == 1)
            continue;
        if (!first_changed && key_part_fit(parts[i], written[i].expr) < FIT_OTHER_FORM)
            first_changed = &written[i];
        if (parts[i]->sides.count > 2 || key_part_fit(parts[i], written[i].expr) != FIT_EXACT)
            select->items.items[i].expr = parts[i]->expr;
    }
    merge_conditions(arena, select, steps);
    return first_changed;
}
