// Retention. An InputWindow limits what a stream reads, so it belongs on the source in FROM: KEEP on the
// element itself would limit what it gives.
#include "migrate/migration.h"

static bool is_plain_copy(const Element *element)
{
    const Select *select = element->selects.items;
    return element->selects.count == 1 && select->copies_all && !select->where && !element->keep &&
           !element->aging;
}

static void retain_in_copy(Migration *migration, const Element *owner, Source *source)
{
    Element *copy =
        helper_new(migration, owner, arena_format(migration->arena, "_%s", source->name->text), SHAPE_WINDOW);
    copy->schema = source_schema(source);
    copy->keep = source->keep;
    ARRAY_PUSH(migration->arena, copy->selects,
               select_all_from(migration->arena, source->pos, source->element));
    add_element(migration, copy);
    redirect(source, copy);
    source->keep = NULL;
}

void place_retention(Migration *migration, Element *element)
{
    // For a copy the two are the same, and the window's own KEEP needs no second window behind it.
    if (is_plain_copy(element) && element->shape == SHAPE_WINDOW && !element_has_log_store(element)) {
        Source *source = element->selects.items[0].sources.items;
        element->keep = source->keep;
        source->keep = NULL;
    }
    // A log store allows no KEEP in FROM, and the queries of patterns must share one window.
    const bool has_patterns = element->flex && element->flex->handlers.count &&
                              element->flex->handlers.items[0].kind == HANDLER_PATTERN;
    Sources *sources;
    for (uint32_t list = 0;
         (has_patterns || element_has_log_store(element)) && (sources = element_sources(element, list));
         list++)
        FOR_EACH (source, *sources)
            if (source->keep && source_schema(source) && source->element->shape != SHAPE_STREAM)
                retain_in_copy(migration, element, source);
}
