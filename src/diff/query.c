// Sketches of queries.
#include "diff/sketch.h"

bool is_whole_literal(const Expr *expr, int64_t value)
{
    expr = expr_as_written(expr);
    return expr->kind == EXPR_LITERAL && type_is_whole(expr->type) && expr->literal.integer == value;
}

void sketch_keep(Sketch *sketch, const Keep *keep)
{
    Keep plain = *keep;
    plain.per.count = 0; // a long list would be cut short
    if (plain.slack && is_whole_literal(plain.slack, 1))
        plain.slack = NULL;
    print_keep(&sketch->printer, &plain);
    if (keep->per.count) {
        put(&sketch->printer, " PER ");
        sketch_names(sketch, &keep->per);
    }
}

void sketch_sources(Sketch *sketch, const Sources *sources)
{
    sketch->printer.sources = sources;
    FOR_EACH (source, *sources) {
        part_numbered(sketch, source->pos, "source", ARRAY_INDEX(*sources, source));
        put_name(&sketch->printer, source->name);
        put(&sketch->printer, source->is_dynamic ? " (DYNAMIC)" : "");
        // Over anything but a window, KEEP ALL is no default: it makes one.
        const bool is_window = source->element && source->element->shape == SHAPE_WINDOW;
        if (source->keep && (source->keep->kind != KEEP_ALL || !is_window)) {
            put(&sketch->printer, " ");
            sketch_keep(sketch, source->keep);
        }
    }
}

// The side whose text sorts first is put first.
static void sketch_equality(Printer *printer, const Equality *equality)
{
    Text *out = printer->out;
    const size_t start = out->length;
    print_expr(printer, equality->left);
    const size_t left = out->length - start;
    put(printer, " = ");
    const size_t middle = out->length;
    print_expr(printer, equality->right);
    const size_t right = out->length - middle;
    const int order = memcmp(out->data + start, out->data + middle, MIN(left, right));
    if (order < 0 || (order == 0 && left <= right))
        return;
    out->length = start;
    print_expr(printer, equality->right);
    put(printer, " = ");
    print_expr(printer, equality->left);
}

static void sketch_equalities(Printer *printer, const Equalities *equalities)
{
    FOR_EACH (equality, *equalities) {
        put(printer, equality == equalities->items ? "" : " AND ");
        sketch_equality(printer, equality);
    }
}

static void sketch_side(Printer *printer, uint32_t first, uint32_t end)
{
    put(printer, end - first > 1 ? "(" : "");
    put_source(printer, &printer->sources->items[first]);
    if (end - first > 1) {
        put(printer, end - first > 2 ? ", ..., " : ", ");
        put_source(printer, &printer->sources->items[end - 1]);
        put(printer, ")");
    }
}

static void sketch_join(Sketch *sketch, const Join *join, uint32_t index)
{
    Printer *printer = &sketch->printer;
    part_numbered(sketch, join->pos, "join", index);
    sketch_side(printer, join->first, join->middle);
    put(printer, join->is_comma ? "," : " ");
    put(printer, join->is_comma ? "" : join_kind_name(join->kind));
    put(printer, join->is_comma ? " " : " JOIN ");
    sketch_side(printer, join->middle, join->end);
    if (join->is_comma || !join->on.count)
        return;
    part_numbered(sketch, expr_start(join->on.items[0].left), "condition of join", index);
    sketch_equalities(printer, &join->on);
}

static void sketch_matching(Sketch *sketch, const Matching *matching)
{
    part_of_expr(sketch, "interval of the pattern", matching->within);
    part(sketch, matching->pos, "pattern");
    print_pattern(&sketch->printer, matching->pattern);
    if (!matching->on.count)
        return;
    part(sketch, expr_start(matching->on.items[0].left), "condition of the pattern");
    sketch_equalities(&sketch->printer, &matching->on);
}

static void sketch_grouping(Sketch *sketch, const Grouping *grouping)
{
    Printer *printer = &sketch->printer;
    part_of_expr(sketch, "GROUP FILTER", grouping->filter);
    FOR_EACH (key, grouping->by) {
        if (key == grouping->by.items)
            part(sketch, expr_start(*key), "GROUP BY");
        else
            put(printer, ", ");
        print_expr(printer, *key);
    }
    FOR_EACH (ordering, grouping->order) {
        if (ordering == grouping->order.items)
            part(sketch, expr_start(ordering->expr), "GROUP ORDER BY");
        else
            put(printer, ", ");
        print_expr(printer, ordering->expr);
        put(printer, ordering->is_descending ? " DESC" : "");
    }
    part_of_expr(sketch, "HAVING", grouping->having);
}

static bool has_full_join(const Select *select)
{
    FOR_EACH (join, select->joins)
        if (join->kind == JOIN_FULL)
            return true;
    return false;
}

// Items go by the columns that they fill, and by their places where those are not known.
static void sketch_items(Sketch *sketch, const Select *select, const Element *owner)
{
    const Schema *schema = owner && !owner->base.is_broken ? owner->schema : NULL;
    const Items items = select_items(sketch->scratch, select);
    const bool is_full = has_full_join(select);
    FOR_EACH (item, items) {
        const uint32_t index = ARRAY_INDEX(items, item);
        if (schema && schema->columns.count == items.count) {
            Part *value = part_named(sketch, item->pos, "value of", schema->columns.items[index].name);
            value->is_implied = true;
            value->is_full_join_key = is_full && schema->columns.items[index].is_key;
            print_expr(&sketch->printer, item->expr);
            continue;
        }
        part_numbered(sketch, item->pos, "select item", index);
        print_expr(&sketch->printer, item->expr);
        if (item->name) {
            put(&sketch->printer, " AS ");
            put_name(&sketch->printer, item->name);
        }
    }
}

void sketch_select(Sketch *sketch, const Select *select, const Element *owner)
{
    sketch->printer.sources = &select->sources;
    sketch_items(sketch, select, owner);
    sketch_sources(sketch, &select->sources);
    FOR_EACH (join, select->joins)
        sketch_join(sketch, join, ARRAY_INDEX(select->joins, join));
    if (select->matching)
        sketch_matching(sketch, select->matching);
    part_of_expr(sketch, "WHERE", select->where);
    if (select->grouping)
        sketch_grouping(sketch, select->grouping);
}
