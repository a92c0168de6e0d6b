// KEEP and AGES, on an element and on its sources.
#include "rules/judge.h"

static void check_policy(const Judge *judge, const Keep *keep)
{
    if (keep->slack && (keep->kind != KEEP_ROWS || keep->is_every))
        judge_report(judge, DIAG_RETENTION, expr_start(keep->slack), "Remove SLACK.",
                     "SLACK does not go with %s", keep->is_every ? "KEEP EVERY" : "a time");
    if (keep->kind == KEEP_ROWS)
        require_constant(judge, keep->amount, "the number of rows to keep");
}

void check_source_retention(const Judge *judge, const Source *source)
{
    if (!source->keep)
        return;
    check_policy(judge, source->keep);
    if (sound_source(source) && is_keyless(source->element))
        require_hana(judge, source->keep->pos, "KEEP on a stream",
                     "Keep the rows in a window first, with a key from nextval() or AUTOGENERATE.");
}

static bool is_exact_copy(const Element *element)
{
    const Select *select = element->selects.items;
    if (element->selects.count != 1 || select->sources.count != 1 || select->where || select->grouping)
        return false;
    FOR_EACH (item, select->items)
        if (!select->copies_all &&
            (item->expr->kind != EXPR_COLUMN || item->expr->column.index != ARRAY_INDEX(select->items, item)))
            return false;
    return true;
}

static void check_logged_window(const Judge *judge, const Element *element)
{
    const char *advice = "Put this window in a memory store, or move KEEP to its input window.";
    if (is_exact_copy(element))
        judge_report(judge, DIAG_DOUBTFUL, element->keep->pos, advice,
                     "ESP's manuals disagree on whether a copy in a log store may have KEEP");
    else
        judge_report(judge, DIAG_RETENTION, element->keep->pos, advice,
                     "in a log store, only an input window or an exact copy may have KEEP");
}

static void check_logged_source(const Judge *judge, const Source *source, bool is_join)
{
    judge_report(judge, is_join ? DIAG_RETENTION : DIAG_DOUBTFUL, source->keep->pos,
                 arena_format(judge->arena, "Copy '%s' into a window that has the KEEP, and read that.",
                              source->name->text),
                 "KEEP on a source %s a memory store", is_join ? "of a join needs" : "is thought to need");
}

void check_retention(const Judge *judge, const Element *element)
{
    const bool is_logged = element->shape == SHAPE_WINDOW && element_has_log_store(element);
    if (element->keep)
        check_policy(judge, element->keep);
    if (is_logged && discards_rows(element->keep) && element->visibility != VISIBILITY_INPUT)
        check_logged_window(judge, element);
    const Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++) {
        FOR_EACH (source, *sources) {
            check_source_retention(judge, source);
            if (is_logged && discards_rows(source->keep))
                check_logged_source(judge, source, !element->flex && sources->count > 1);
        }
    }
}
