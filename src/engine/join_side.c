#include "engine/join_side.h"

// A bucket's rows are a ring around a head.
struct SideLink {
    SideLink *next, *previous;
    Match match;
    EntryId bucket;
};

static Machine *machine_of(const Side *side)
{
    return side->feed.node->machine;
}

static const Table *rows_of(const Side *side)
{
    return &side->feed.node->relation.table;
}

static const Expr *operand(const Equality *equality, bool is_right)
{
    return is_right ? equality->right : equality->left;
}

// For each of the input's key columns, which of the join's columns it is. Null unless all are among them.
static uint32_t *find_key_places(const Side *side, const Join *join, bool is_right)
{
    const Indexes key = rows_of(side)->key;
    uint32_t *places = NEW_MANY(&machine_of(side)->arena, uint32_t, key.count);
    for (uint32_t i = 0; i < key.count; i++) {
        for (; places[i] < side->width; places[i]++) {
            const Expr *expr = operand(&join->on.items[places[i]], is_right);
            if (expr->kind == EXPR_COLUMN && expr->column.index == key.items[i])
                break;
        }
        if (places[i] == side->width)
            return NULL;
    }
    return side->feed.end - side->feed.first == 1 ? places : NULL;
}

void side_init(Side *side, Feed feed, const Join *join, bool is_right, Compiler *compiler)
{
    Arena *arena = &compiler->machine->arena;
    const uint32_t width = join->on.count;
    *side = (Side){feed, is_right ? join_keeps_right(join->kind) : join_keeps_left(join->kind), width,
                   NEW_MANY(arena, const Closure *, width), NEW_MANY(arena, Value, width)};
    for (uint32_t i = 0; i < width; i++) {
        side->columns[i] = compile_expr(compiler, operand(&join->on.items[i], is_right));
        ARRAY_PUSH(arena, side->buckets.key, i);
    }
    side->key_places = find_key_places(side, join, is_right);
    side->bucket_pool = CLONE(arena, RecordPool, &((RecordPool){.arena = arena, .width = width}));
}

void side_announce_lookup(const Side *side, const Side *other)
{
    const Indexes key = rows_of(other)->key;
    if (!other->key_places || !key.count)
        return;
    uint32_t *places = NEW_MANY(&machine_of(side)->arena, uint32_t, key.count);
    for (uint32_t i = 0; i < key.count; i++) {
        const Expr *column = side->columns[other->key_places[i]]->expr;
        if (column->kind != EXPR_COLUMN)
            return;
        places[i] = column->column.index;
    }
    node_add_lookup(side->feed.node, (Lookup){rows_of(other), .places = places});
}

bool side_values(Side *side, const Record *row, Value *values)
{
    feed_bind(&side->feed, row, machine_of(side));
    for (uint32_t i = 0; i < side->width; i++) {
        values[i] = evaluate(side->columns[i], machine_of(side));
        if (value_is_null(values[i]) || (values[i].kind == TYPE_FLOAT && __builtin_isnan(values[i].real)))
            return false;
    }
    return true;
}

static SideLink **head_of(Side *side, EntryId bucket)
{
    return ANNEX_ITEM(SideLink *, &side->heads, bucket);
}

static SideLink *bucket_for_values(Side *side)
{
    const Key key = table_key(&side->buckets, side->values);
    EntryId bucket = table_find(&side->buckets, key);
    if (!bucket) {
        Record *values = record_new(side->bucket_pool);
        for (uint32_t i = 0; i < side->width; i++)
            values->fields[i] = value_retain(side->values[i]);
        bucket = table_add(&side->buckets, key, values);
        SideLink *head = *head_of(side, bucket) = g_new(SideLink, 1);
        *head = (SideLink){head, head, .bucket = bucket};
    }
    return *head_of(side, bucket);
}

// Null for a row that can match nothing.
static SideLink *add_link(Side *side, Match match)
{
    if (!match.row || !side_values(side, match.row, side->values))
        return NULL;
    SideLink *head = bucket_for_values(side), *link = g_new(SideLink, 1);
    *link = (SideLink){head, head->previous, match, head->bucket};
    head->previous = head->previous->next = link;
    if (!match.was_there || !match.is_there)
        ARRAY_PUSH(&machine_of(side)->arena, side->touched, link);
    return link;
}

static void remove_link(Side *side, SideLink *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    if (link->next == link->previous) {
        g_free(link->next);
        table_remove(&side->buckets, link->bucket);
    }
    g_free(link);
}

static void build_index(Side *side)
{
    side->is_indexed = true;
    for (EntryId id = 0; (id = table_next(rows_of(side), id));) {
        const Change *change = node_change_of(side->feed.node, id);
        if (change)
            add_link(side, (Match){change->before, true, false});
        SideLink *link = add_link(side, (Match){table_row(rows_of(side), id), !change, true});
        *ANNEX_ITEM(SideLink *, &side->links, id) = link;
    }
}

void side_open(Side *side)
{
    for (uint32_t i = 0; i < side->feed.node->relation.changes.count; i++) {
        const Change *change = &side->feed.node->relation.changes.items[i];
        SideLink **link = ANNEX_ITEM(SideLink *, &side->links, change->entry);
        if (*link) {
            (*link)->match.is_there = false;
            ARRAY_PUSH(&machine_of(side)->arena, side->touched, *link);
        }
        *link = add_link(side, (Match){change->after, false, true});
    }
}

void side_close(Side *side)
{
    FOR_EACH (link, side->touched) {
        (*link)->match.was_there = true;
        if (!(*link)->match.is_there)
            remove_link(side, *link);
    }
    side->touched.count = 0;
}

static void consider(Side *side, const Value *values, Match match, Matches *matches)
{
    bool is_match = match.row;
    if (is_match && side->width > rows_of(side)->key.count) {
        is_match = side_values(side, match.row, side->values);
        for (uint32_t i = 0; is_match && i < side->width; i++)
            is_match = value_same_key(values[i], side->values[i]);
    }
    if (is_match)
        matches->found[matches->count++] = match;
}

void side_find(Side *side, const Value *values, Matches *matches)
{
    const Table *rows = rows_of(side);
    matches_clear(matches);
    if (!rows->count)
        return;
    if (side->key_places) {
        const EntryId id = table_find(rows, table_key_at(rows, values, side->key_places));
        const Change *change = id ? node_change_of(side->feed.node, id) : NULL;
        if (change)
            consider(side, values, (Match){change->before, true, false}, matches);
        consider(side, values, (Match){table_row(rows, id), !change, true}, matches);
        return;
    }
    if (!side->is_indexed)
        build_index(side);
    const EntryId bucket = table_find(&side->buckets, table_key(&side->buckets, values));
    matches->head = bucket ? *head_of(side, bucket) : NULL;
    matches->next = bucket ? matches->head->next : NULL;
}

bool matches_next(Matches *matches, Match *match)
{
    if (matches->taken < matches->count) {
        *match = matches->found[matches->taken++];
        return true;
    }
    if (matches->next == matches->head)
        return false;
    *match = matches->next->match;
    matches->next = matches->next->next;
    return true;
}

void side_finish(Side *side)
{
    for (EntryId bucket = 0; (bucket = table_next(&side->buckets, bucket));) {
        SideLink *link = *head_of(side, bucket);
        link->previous->next = NULL;
        for (SideLink *next; link; link = next) {
            next = link->next;
            g_free(link);
        }
    }
    table_finish(&side->buckets);
    annex_finish(&side->heads);
    annex_finish(&side->links);
}
