// Joins: what may take part, and the key that the result must have.
#include "rules/judge.h"

#include "sema/join_key.h"

// The sources that hold no rows. With KEEP, a source counts as a window.
static SourceSet check_participants(const Judge *judge, const Select *select)
{
    SourceSet streams = 0;
    FOR_EACH (source, select->sources) {
        if (source->keep || source->element->shape == SHAPE_WINDOW)
            continue;
        if (source->element->shape == SHAPE_DELTA) {
            judge_report(judge, DIAG_JOIN_SOURCE, source->pos,
                         "Add KEEP ALL, or another KEEP, after its name.",
                         "the delta stream '%s' needs KEEP to take part in a join", source->name->text);
            continue;
        }
        if (streams)
            judge_report(judge, DIAG_JOIN_SOURCE, source->pos, "Make all but one of them windows.",
                         "a join takes only one stream, and '%s' is another", source_label(source)->text);
        streams |= source_bit(ARRAY_INDEX(select->sources, source));
    }
    return streams;
}

static void check_conditions(const Judge *judge, const Join *join, SourceSet streams)
{
    const bool may_lack_stream =
        (join_keeps_left(join->kind) && (streams & source_range(join->middle, join->end))) ||
        (join_keeps_right(join->kind) && (streams & source_range(join->first, join->middle)));
    if (may_lack_stream)
        judge_report(judge, DIAG_DOUBTFUL, join->pos,
                     "Use an inner join, or one that keeps the stream's rows only.",
                     "in a %s JOIN a stream is thought to be refused on a side that may be missing",
                     join_kind_name(join->kind));
    if (!join->on.count && !join->is_comma)
        judge_report(judge, DIAG_DOUBTFUL, join->pos, "Add ON, or list the sources with commas.",
                     "ESP's manuals disagree on whether a JOIN may lack ON");
    FOR_EACH (equality, join->on) {
        const Type *left = expr_as_written(equality->left)->type,
                   *right = expr_as_written(equality->right)->type;
        if (!join->is_comma && left->kind != right->kind)
            report(judge->context, DIAG_JOIN_TYPES, expr_start(equality->left), "this joins %s to %s",
                   type_describe(judge->arena, left, DIALECT_CCL),
                   type_describe(judge->arena, right, DIALECT_CCL));
    }
}

// The item that fits a part best, among the key's items or among all. Null if none fits.
static const Item *item_for(const Select *select, const KeyPart *part, bool only_keys)
{
    const Item *best = NULL;
    KeyFit best_fit = FIT_NONE;
    FOR_EACH (item, select->items) {
        const KeyFit fit = item->is_key || !only_keys ? key_part_fit(part, item->expr) : FIT_NONE;
        if (fit > best_fit) {
            best = item;
            best_fit = fit;
        }
    }
    return best;
}

// The legal key of which the declared key lacks least. `missing` receives how many parts that is.
static const JoinKey *nearest_key(const Select *select, const JoinStep *last, uint32_t *missing)
{
    const JoinKey *nearest = NULL;
    FOR_EACH (key, last->keys) {
        uint32_t count = 0;
        FOR_EACH (part, *key)
            count += !item_for(select, part, true);
        if (!nearest || count < *missing) {
            nearest = key;
            *missing = count;
        }
    }
    return nearest;
}

static void add_to_list(GString *list, const char *text)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", text);
}

static const char *advise_key(const Judge *judge, const Select *select, const JoinKey *key)
{
    g_autoptr(GString) names = g_string_new(NULL), unselected = g_string_new(NULL);
    FOR_EACH (part, *key) {
        const Item *item = item_for(select, part, false);
        if (item && key_part_fit(part, item->expr) > FIT_BARE)
            add_to_list(names, item->name->text);
        else
            add_to_list(unselected, key_part_describe(judge->arena, select, part));
    }
    if (unselected->len)
        return arena_format(judge->arena, "Select %s, and list that%s%s as the PRIMARY KEY.", unselected->str,
                            names->len ? " and " : "", names->str);
    return arena_format(judge->arena, "Write PRIMARY KEY (%s).", names->str);
}

static void report_missing_parts(const Judge *judge, const Element *element, const Select *select,
                                 const JoinStep *last, const JoinKey *key)
{
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (part, *key)
        if (!item_for(select, part, true))
            add_to_list(list, key_part_describe(judge->arena, select, part));
    // A model need only add them: migration deals with a key that has more than ESP allows.
    const char *advice = element->base.origin
                             ? arena_format(judge->arena, "Add %s to the key columns.", list->str)
                             : advise_key(judge, select, key);
    judge_report(judge, DIAG_JOIN_KEY, key_position(element), advice,
                 "this join is %s, so its key must include %s", join_cardinality(last), list->str);
}

// Returns whether the form is the one that ESP asks for.
static bool check_key_form(const Judge *judge, const Select *select, const KeyPart *part)
{
    const Item *item = item_for(select, part, true);
    const KeyFit fit = key_part_fit(part, item->expr);
    if (fit == FIT_EXACT)
        return true;
    const Pos pos = expr_start(item->expr);
    const char *advice =
        arena_format(judge->arena, "Write %s%s.", key_part_describe(judge->arena, select, part),
                     fit == FIT_OTHER_FORM ? "" : ", or make the join one-sided");
    if (fit == FIT_BARE)
        judge_report(judge, DIAG_JOIN_KEY, pos, advice,
                     "after a FULL JOIN the key column '%s' must come from whichever side has the row",
                     item->name->text);
    else if (fit == FIT_ONE_SIDED)
        judge_report(judge, DIAG_ONE_SIDED_KEY, pos, advice,
                     "'%s' is null for a row without this side, which is lost; ESP may refuse that",
                     item->name->text);
    else
        judge_report(judge, DIAG_DOUBTFUL, pos, advice,
                     "ESP's manuals allow only firstnonnull() for the key of a FULL JOIN");
    return false;
}

static bool has_sound_key(const Element *element, const Select *select)
{
    FOR_EACH (item, select->items)
        if (item->expr->type->kind == TYPE_ERROR)
            return false;
    return element->schema && element->schema->key.count;
}

static void check_key(const Judge *judge, const Element *element, const Select *select, const JoinStep *last)
{
    if (!last->keys.count || !has_sound_key(element, select))
        return;
    uint32_t missing = 0;
    const JoinKey *key = nearest_key(select, last, &missing);
    if (missing) {
        report_missing_parts(judge, element, select, last, key);
        return;
    }
    bool is_well_formed = true;
    FOR_EACH (part, *key)
        is_well_formed &= check_key_form(judge, select, part);
    if (is_well_formed && element->schema->key.count > key->count &&
        join_best_fit(&judge->context->scratch, last, &select->items, NULL) == FIT_NONE)
        judge_report(judge, DIAG_EXTRA_KEY, key_position(element), advise_key(judge, select, key),
                     "this join is %s, and its key has more columns than that calls for",
                     join_cardinality(last));
}

static void check_cardinality(const Judge *judge, const Element *element, const Select *select)
{
    const JoinStep *steps = join_analyze(&judge->context->scratch, select);
    if (!join_report_refusal(judge->context, select, steps)) {
        if (!is_aggregation(select))
            check_key(judge, element, select, &steps[select->joins.count - 1]);
    } else if (is_aggregation(select)) {
        // The key is then the groups', and whether ESP minds the join's own is not known.
        Diagnostic *refusal = ARRAY_LAST(judge->context->diagnostics);
        refusal->code = DIAG_DOUBTFUL;
        refusal->message =
            arena_format(judge->arena, "%s; with GROUP BY it may be allowed", refusal->message);
    }
}

void check_join(const Judge *judge, const Element *element, const Select *select)
{
    if (!join_is_sound(select))
        return;
    const SourceSet streams = check_participants(judge, select);
    FOR_EACH (join, select->joins)
        check_conditions(judge, join, streams);
    bool has_keys = !streams;
    FOR_EACH (source, select->sources)
        has_keys &= !is_keyless(source->element);
    if (has_keys && element->shape == SHAPE_WINDOW)
        check_cardinality(judge, element, select);
    else if (has_keys && !is_aggregation(select))
        judge_report(
            judge, DIAG_DOUBTFUL, select->joins.items[0].pos, "Join into a window, and read that from here.",
            "a join of windows is thought to need a window for its result, not a %s", shape_noun(element));
}
