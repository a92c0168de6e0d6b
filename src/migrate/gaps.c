// Deciding where the TODO lines go: before the first statement made from what each error is about.
#include "migrate/migrate.h"

static bool needs_line(const Diagnostic *diagnostic)
{
    const Gravity gravity = diagnostic_gravity(diagnostic);
    return gravity == GRAVITY_GAP || (gravity == GRAVITY_ERROR && !diagnostic->is_allowed);
}

static int compare_origins(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Pos a = (*(Definition *const *)left)->origin->pos, b = (*(Definition *const *)right)->origin->pos;
    return (a > b) - (a < b);
}

// The definitions that have an origin, in the model's order. Of those with the same, the first stays first.
static Definitions by_origin(Arena *arena, const Project *project)
{
    Definitions sorted = {0};
    FOR_EACH (definition, project->definitions)
        if ((*definition)->origin)
            ARRAY_PUSH(arena, sorted, *definition);
    if (sorted.count)
        g_qsort_with_data(sorted.items, (int)sorted.count, sizeof *sorted.items, compare_origins, NULL);
    return sorted;
}

// The innermost definition whose origin holds the position, among the first `count`.
static Definition *find_owner(const Definitions *sorted, uint32_t count, Pos pos)
{
    // Only a stream has definitions inside it, its connections, so the search ends at a stream.
    while (count > 0 && sorted->items[count - 1]->origin->end <= pos &&
           sorted->items[count - 1]->kind == DEFINITION_ADAPTER)
        count--;
    while (count > 1 && sorted->items[count - 2]->origin == sorted->items[count - 1]->origin)
        count--;
    return count > 0 && pos < sorted->items[count - 1]->origin->end ? sorted->items[count - 1] : NULL;
}

void migrate_visit_findings(Context *context, const Project *project, FindingVisitor *visit, void *data)
{
    diagnostics_sort(context);
    const Definitions sorted = by_origin(&context->arena, project);
    uint32_t started = 0;
    FOR_EACH (entry, context->diagnostics) {
        while (started < sorted.count && sorted.items[started]->origin->pos <= (*entry)->pos)
            started++;
        visit(*entry, find_owner(&sorted, started, (*entry)->pos), data);
    }
}

typedef struct GapMarker {
    Arena *arena;
    Project *project;
} GapMarker;

static void mark_gap(Diagnostic *diagnostic, Definition *owner, void *data)
{
    const GapMarker *marker = data;
    if (!needs_line(diagnostic))
        return;
    if (owner && !owner->gaps)
        owner->gaps = NEW(marker->arena, Gaps);
    Gaps *gaps = owner ? owner->gaps : &marker->project->gaps;
    ARRAY_PUSH(marker->arena, *gaps, diagnostic);
}

void migrate_mark_gaps(Context *context, Project *project)
{
    if (diagnostics_since(context, 0, GRAVITY_ERROR))
        migrate_visit_findings(context, project, mark_gap, &(GapMarker){&context->arena, project});
}
