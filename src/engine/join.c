// A join of two inputs. It takes away the pairs that existed before the wave and no longer do, and adds
// those that are new, so no passing state shows even when both inputs change at once.
#include "engine/join_side.h"
#include "engine/producers.h"
#include "engine/projection.h"

typedef struct Joiner {
    Producer base;
    Side sides[2];
    Projection projection; // has no node where the result is tuples
    const Closure *unmerged_key;
    bool removes_alone[2]; // the one result of a side's row can be removed without finding its partner
    bool shares_key[2];    // and it has just that row's key, so an update need only replace it
    Opcode addition;
    Value *values; // the join columns of the row being paired
} Joiner;

static bool is_stream(const Side *side)
{
    return side->feed.node->relation.shape == SHAPE_STREAM;
}

const Schema *join_tuple_schema(Arena *arena, Feed left, Feed right)
{
    const uint32_t keys = left.node->relation.table.key.count + right.node->relation.table.key.count;
    Columns columns = {0};
    for (uint32_t i = 0; i < keys + right.end - left.first; i++)
        ARRAY_PUSH(arena, columns, (Column){.is_key = i < keys});
    return schema_new(arena, columns);
}

static void queue_tuple(const Joiner *joiner, const Record *const *rows, bool is_addition)
{
    Node *node = joiner->base.node;
    Record *tuple = record_new(node->pool);
    Value *field = tuple->fields;
    for (int i = 0; i < 2; i++)
        FOR_EACH (index, joiner->sides[i].feed.node->relation.table.key)
            *field++ = rows[i] ? value_retain(rows[i]->fields[*index]) : NULL_VALUE;
    for (uint32_t source = joiner->sides[0].feed.first; source < joiner->sides[1].feed.end; source++)
        *field++ = value_retain(value_of_record(node->machine->rows[source]));
    node_queue(node, is_addition ? OPCODE_INSERT : OPCODE_SAFEDELETE, tuple);
}

// `own` is the row of side `side`, and `other` that of the other side. Either may be absent.
static void emit(const Joiner *joiner, int side, const Record *own, const Record *other, bool is_addition)
{
    Node *node = joiner->base.node;
    const Record *rows[2] = {side ? other : own, side ? own : other};
    feed_bind(&joiner->sides[0].feed, rows[0], node->machine);
    feed_bind(&joiner->sides[1].feed, rows[1], node->machine);
    if (!joiner->projection.node)
        queue_tuple(joiner, rows, is_addition);
    else if (!is_addition)
        projection_remove(&joiner->projection, true);
    else if (projection_add(&joiner->projection, joiner->addition) && joiner->unmerged_key)
        node->relation.merged_rows += value_is_null(evaluate(joiner->unmerged_key, node->machine));
}

static bool is_unchanged(Match match)
{
    return match.was_there && match.is_there;
}

// When a side gains its first row with these values or loses its last, the other side's unchanged rows stop
// or start standing alone. Several rows may share in that, so it is left to the first.
static void update_lone_rows(Joiner *joiner, int side, const Record *row, bool is_addition)
{
    Matches matches;
    side_find(&joiner->sides[side], joiner->values, &matches);
    Match match;
    for (bool is_first = true; matches_next(&matches, &match); is_first = false)
        if ((is_first && match.row != row) || (is_addition ? match.was_there : match.is_there))
            return;
    side_find(&joiner->sides[!side], joiner->values, &matches);
    while (matches_next(&matches, &match))
        if (is_unchanged(match))
            emit(joiner, side, NULL, match.row, !is_addition);
}

static void pair_row(Joiner *joiner, int side, const Record *row, bool is_addition)
{
    Side *own = &joiner->sides[side], *other = &joiner->sides[!side];
    if (!is_addition && joiner->removes_alone[side] && !other->feed.node->relation.changes.count) {
        emit(joiner, side, row, NULL, false);
        return;
    }
    Matches matches;
    if (side_values(own, row, joiner->values))
        side_find(other, joiner->values, &matches);
    else
        matches_clear(&matches);
    bool has_partner = false, has_unchanged_partner = false;
    for (Match match; matches_next(&matches, &match);) {
        if (!(is_addition ? match.is_there : match.was_there))
            continue;
        has_partner = true;
        has_unchanged_partner |= is_unchanged(match);
        // A pair in which both rows have changed is seen to from the left.
        if (side == 0 || is_unchanged(match) || is_stream(own))
            emit(joiner, side, row, match.row, is_addition);
    }
    if (!has_partner && own->is_kept)
        emit(joiner, side, row, NULL, is_addition);
    if (has_unchanged_partner && other->is_kept && !is_stream(own))
        update_lone_rows(joiner, side, row, is_addition);
}

// With a stream on one side, only its arrivals give rows.
static void run(Producer *producer)
{
    Joiner *joiner = (Joiner *)producer;
    for (int side = 0; side < 2; side++)
        if (joiner->sides[side].is_indexed)
            side_open(&joiner->sides[side]);
    for (int side = 0; side < 2; side++) {
        FOR_EACH (change, joiner->sides[side].feed.node->relation.changes) {
            if (is_stream(&joiner->sides[!side]) || producer->node->machine->fault.is_set)
                break;
            const bool replaces = change->before && change->after && joiner->shares_key[side] &&
                                  !joiner->sides[!side].feed.node->relation.changes.count;
            joiner->addition = replaces ? OPCODE_UPSERT : OPCODE_INSERT;
            if (change->before && !replaces)
                pair_row(joiner, side, change->before, false);
            if (change->after)
                pair_row(joiner, side, change->after, true);
        }
    }
    for (int side = 0; side < 2; side++)
        if (joiner->sides[side].is_indexed)
            side_close(&joiner->sides[side]);
}

static void finish(Producer *producer)
{
    side_finish(&((Joiner *)producer)->sides[0]);
    side_finish(&((Joiner *)producer)->sides[1]);
}

// So it is where the row is kept, has at most one partner, and gives the result its whole key.
static bool removes_alone(const Joiner *joiner, int side, const Select *select)
{
    const Side *own = &joiner->sides[side], *other = &joiner->sides[!side];
    const Relation *result = &joiner->base.node->relation;
    if (!select || select->where || select->copies_all || result->shape != SHAPE_WINDOW || !own->is_kept ||
        other->is_kept || !other->key_places)
        return false;
    FOR_EACH (index, result->table.key) {
        const Expr *key = select->items.items[*index].expr;
        if (key->kind != EXPR_COLUMN || key->column.source < own->feed.first ||
            key->column.source >= own->feed.end)
            return false;
    }
    return true;
}

static bool counts_calls(const Select *select)
{
    for (uint32_t i = 0; select && i < select->items.count; i++)
        if (expr_find(select->items.items[i].expr, expr_changes_state, NULL))
            return true;
    return false;
}

// For a side that removes alone, whose columns are therefore the result's key.
static bool shares_key(const Joiner *joiner, int side, const Select *select)
{
    const Feed *feed = &joiner->sides[side].feed;
    const Indexes own = feed->node->relation.table.key, result = joiner->base.node->relation.table.key;
    for (uint32_t i = 0; i < MIN(own.count, result.count); i++)
        if (select->items.items[result.items[i]].expr->column.index != own.items[i])
            return false;
    return own.count == result.count && feed->end - feed->first == 1 &&
           joiner->base.node->relation.element->selects.count == 1;
}

void join_new(Node *node, const Join *join, Feed left, Feed right, const Select *select,
              const Expr *unmerged_key, Compiler *compiler)
{
    static const ProducerKind kind = {.run = run, .finish = finish};
    Joiner *joiner = producer_new(node, sizeof *joiner, &kind);
    side_init(&joiner->sides[0], left, join, false, compiler);
    side_init(&joiner->sides[1], right, join, true, compiler);
    joiner->values = NEW_MANY(&node->machine->arena, Value, join->on.count);
    joiner->unmerged_key = compile_expr(compiler, unmerged_key);
    if (select)
        joiner->projection = projection_compile(node, select, compiler);
    for (int side = 0; side < 2; side++) {
        // An index that is built late has partners in another order, which a counter would show.
        joiner->sides[side].is_indexed = !joiner->sides[side].key_places && counts_calls(select);
        joiner->removes_alone[side] = removes_alone(joiner, side, select);
        joiner->shares_key[side] = joiner->removes_alone[side] && shares_key(joiner, side, select);
        side_announce_lookup(&joiner->sides[side], &joiner->sides[!side]);
    }
    node->order = ORDER_BY_KEY;
}
