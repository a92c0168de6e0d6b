// The key of a CCL element: the one that it declares, or the one that ESP would deduce.
#include "sema/checker.h"

#include "sema/join_key.h"

static bool has_index(const Indexes *indexes, uint32_t index)
{
    FOR_EACH (entry, *indexes)
        if (*entry == index)
            return true;
    return false;
}

static Indexes declared_key(Checker *checker, Element *element)
{
    Indexes key = {0};
    FOR_EACH (name, element->key_names) {
        if (!resolve_column(checker, name, element->schema, element->base.name->text))
            return (Indexes){0};
        if (has_index(&key, name->index))
            report(checker->context, DIAG_DUPLICATE, name->pos, "'%s' is in the key twice", name->name->text);
        else
            ARRAY_PUSH(checker->arena, key, name->index);
    }
    return key;
}

static bool has_faulty_item(const Select *select)
{
    FOR_EACH (item, select->items)
        if (!select->copies_all && is_faulty(item->expr))
            return true;
    return false;
}

// Each expression claims the first item that equals it and is still free.
static Indexes key_of_groups(Checker *checker, const Select *select)
{
    const Items items = select_items(checker->arena, select);
    Indexes key = {0};
    FOR_EACH (expr, select->grouping->by) {
        uint32_t i = 0;
        while (i < items.count && (!expr_equal(items.items[i].expr, *expr) || has_index(&key, i)))
            i++;
        if (i < items.count)
            ARRAY_PUSH(checker->arena, key, i);
        else if (!is_faulty(*expr) && !has_faulty_item(select))
            report(checker->context, DIAG_GROUP_KEY, expr_start(*expr),
                   "this GROUP BY expression is not among the selected columns");
    }
    return key.count == select->grouping->by.count ? key : (Indexes){0};
}

// The items that fill the key, or none; `missing` then receives the first part that no item fills.
static Indexes find_parts(Checker *checker, const Items *items, const JoinKey *parts, const KeyPart **missing)
{
    Indexes key = {0};
    FOR_EACH (part, *parts) {
        uint32_t best = NOT_FOUND;
        KeyFit best_fit = FIT_BARE;
        FOR_EACH (item, *items) {
            const KeyFit fit = key_part_fit(part, item->expr);
            if (fit > best_fit) {
                best = ARRAY_INDEX(*items, item);
                best_fit = fit;
            }
        }
        if (best == NOT_FOUND) {
            *missing = *missing ? *missing : part;
            return (Indexes){0};
        }
        ARRAY_PUSH(checker->arena, key, best);
    }
    return key;
}

Indexes deduce_key(Checker *checker, const Select *select, Pos pos)
{
    if (select->grouping && select->grouping->by.count)
        return key_of_groups(checker, select);
    const Schema *input = source_schema(&select->sources.items[0]);
    if (select->copies_all)
        return input->key;
    const bool is_join = select->joins.count > 0;
    if (select->matching || !input || (is_join && !join_is_sound(select)) || has_faulty_item(select))
        return (Indexes){0};
    // Where the sources have no key or the join is refused, the rules say so.
    const JoinKeys keys = is_join ? join_analyze(checker->arena, select)[select->joins.count - 1].keys
                                  : join_keys_of_source(checker->arena, select, 0);
    const KeyPart *missing = NULL;
    FOR_EACH (parts, keys) {
        const Indexes key = find_parts(checker, &select->items, parts, &missing);
        if (key.count)
            return key;
    }
    if (missing) {
        const char *part = key_part_describe(checker->arena, select, missing);
        diagnostic_advise(checker->context,
                          report(checker->context, DIAG_KEY_DEDUCTION, pos,
                                 "the key can't be deduced, since %s is not selected as it is", part),
                          "Add %s to the select list.", part);
    }
    return (Indexes){0};
}

static bool same_key(const Indexes *a, const Indexes *b)
{
    FOR_EACH (index, *a)
        if (!has_index(b, *index))
            return false;
    return a->count == b->count;
}

static Indexes deduced_key(Checker *checker, const Element *element)
{
    Indexes first = {0};
    FOR_EACH (select, element->selects) {
        const Indexes key = deduce_key(checker, select, element->key_pos);
        if (select == element->selects.items)
            first = key;
        else if (key.count && first.count && !same_key(&first, &key))
            report(checker->context, DIAG_UNION_KEYS, select->pos,
                   "this branch's key is (%s), and the first one's is (%s)",
                   schema_list_columns(checker->arena, element->schema, key),
                   schema_list_columns(checker->arena, element->schema, first));
    }
    return first;
}

// A schema that is written in place belongs to the element alone. Any other may be shared.
static void set_key(Checker *checker, Element *element, Indexes key)
{
    if (element->schema != element->declared) {
        const bool is_same =
            key.count == element->schema->key.count &&
            (!key.count || memcmp(key.items, element->schema->key.items, key.count * sizeof *key.items) == 0);
        element->schema = is_same ? element->schema : schema_with_key(checker->arena, element->schema, key);
        return;
    }
    ((Schema *)element->schema)->key = key;
    FOR_EACH (index, key)
        element->schema->columns.items[*index].is_key = true;
}

void resolve_key(Checker *checker, Element *element)
{
    uint32_t width = element->key_names.count;
    FOR_EACH (select, element->selects)
        width = MAX(width, select->grouping ? select->grouping->by.count : 0);
    if (!element->schema || !key_fits_limit(checker, element, width))
        return;
    const bool is_deduced = element->is_key_deduced && !element->base.is_broken;
    set_key(checker, element, is_deduced ? deduced_key(checker, element) : declared_key(checker, element));
    FOR_EACH (select, element->selects) {
        if (element->base.is_broken || select->copies_all)
            continue;
        FOR_EACH (item, select->items)
            item->is_key = element->schema->columns.items[ARRAY_INDEX(select->items, item)].is_key;
    }
}
