// The user's own queries, on both sides' final rows.
#include "validate/validation.h"

#include "interp/value_text.h"
#include "query/query.h"
#include "report/plain.h"

enum { LONGEST_RESULT = 200 };

// The columns are the same on both sides, so a query that is resolved against the model serves the CCL too.
bool read_checks(Validation *validation)
{
    Context *context = validation->context;
    const Pairing *pairing = &validation->setup.pairing;
    const Request *request = &validation->request;
    Bytes bytes;
    const SourceFile *file = source_read_bytes(context, request->checks, &bytes)
                                 ? source_decode(context, request->checks, bytes, request->reading.encoding)
                                 : NULL;
    validation->checks = file ? queries_read(context, file, pairing->projects[SIDE_MODEL]) : (Queries){0};
    FOR_EACH (query, validation->checks) {
        validation->setup.stamps_rows |= query_reads_stamps(*query);
        if (query_element(*query))
            ((Pair *)name_map_get(&pairing->by_name, query_element(*query)->base.name))->keeps_emissions =
                true;
    }
    return validation->checks.count > 0;
}

typedef struct Check {
    Validation *validation;
    const Query *query;
    const Watch *watch; // of the element that it reads, if any
    Sandbox sandboxes[SIDE_COUNT];
    Rows results[SIDE_COUNT];
} Check;

static Value result_of(Check *check, SideId side)
{
    return result_as_value(&check->sandboxes[side].machine, &check->results[side]);
}

static const char *spell(Check *check, SideId side)
{
    if (!check->validation->request.shows_values)
        return side == SIDE_MODEL ? "one result" : "another";
    g_autoptr(GString) json = g_string_new(NULL);
    value_append_json(json, result_of(check, side));
    g_autofree char *valid = g_utf8_make_valid(json->str, (gssize)MIN(json->len, LONGEST_RESULT));
    return arena_format(&check->validation->context->arena, "%s%s", valid,
                        json->len > LONGEST_RESULT ? "..." : "");
}

static bool run_on(Check *check, SideId side)
{
    Context *context = check->validation->context;
    if (check->watch && !watch_can_show(check->watch, side)) {
        report(context, DIAG_UNVERIFIED, check->query->select.pos,
               "this check can't be made, as '%s' has not been run on both sides",
               query_element(check->query)->base.name->text);
        return false;
    }
    const uint32_t finding_count = context->diagnostics.count;
    Rows source = check->watch ? watch_rows(check->watch, side) : (Rows){0};
    const bool has_run = query_run(&check->sandboxes[side], check->query, check->watch ? &source : NULL,
                                   &check->results[side]);
    rows_finish(&source);
    if (!has_run && !check->validation->request.shows_values && context->diagnostics.count > finding_count)
        ARRAY_LAST(context->diagnostics)->message = "this failed; --show-values says why";
    return has_run;
}

static int compare_rows(const void *left, const void *right)
{
    return value_compare(value_of_record(((const Row *)left)->record),
                         value_of_record(((const Row *)right)->record));
}

static bool sides_agree(Check *check)
{
    const double tolerance = check->validation->setup.tolerance;
    if (values_are_alike(result_of(check, SIDE_MODEL), result_of(check, SIDE_CCL), tolerance))
        return true;
    for (SideId side = 0; side < SIDE_COUNT && !check->query->order.count && !check->query->expected; side++)
        g_array_sort(check->results[side].items, compare_rows);
    return values_are_alike(result_of(check, SIDE_MODEL), result_of(check, SIDE_CCL), tolerance);
}

static bool passes(Check *check)
{
    Context *context = check->validation->context;
    const Query *query = check->query;
    if (!run_on(check, SIDE_MODEL) || !run_on(check, SIDE_CCL))
        return false;
    if (!sides_agree(check)) {
        report(context, DIAG_CHECK_FAILED, query->select.pos, "the model gives %s, and the CCL %s",
               spell(check, SIDE_MODEL), spell(check, SIDE_CCL));
        return false;
    }
    Value expected;
    if (!query->expected ||
        !sandbox_evaluate(&check->sandboxes[SIDE_MODEL], NULL, query->expected, &expected))
        return !query->expected;
    if (values_are_alike(result_of(check, SIDE_MODEL), expected, check->validation->setup.tolerance))
        return true;
    report(context, DIAG_CHECK_FAILED, expr_start(query->expected), "each side gives %s, and not this",
           spell(check, SIDE_MODEL));
    return false;
}

static void run_check(Validation *validation, const Query *query)
{
    Context *context = validation->context;
    const Element *element = query_element(query);
    Check check = {validation, query,
                   element ? trial_watch(validation->trial,
                                         name_map_get(&validation->setup.pairing.by_name, element->base.name))
                           : NULL};
    for (SideId side = 0; side < SIDE_COUNT; side++)
        sandbox_init_after(&check.sandboxes[side], context, validation->trial->sides[side].route.engine);
    context->subject = element ? element->base.name : NULL;
    const bool has_passed = passes(&check);
    context->subject = NULL;
    const Location location = source_locate(context, query->select.pos);
    GString *out = g_string_append(validation->evidence, "  ");
    plain_append_place(
        out, &(A2cDiagnostic){.path = location.file->path, .line = location.line, .column = location.column});
    g_string_append(out, has_passed ? "passed" : "failed");
    if (has_passed && validation->request.shows_values)
        plain_append_text(g_string_append(out, ": "), spell(&check, SIDE_MODEL));
    g_string_append_c(out, '\n');
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        rows_finish(&check.results[side]);
        sandbox_finish(&check.sandboxes[side]);
    }
}

void run_checks(Validation *validation)
{
    g_string_append(validation->evidence, "\nChecks\n");
    FOR_EACH (query, validation->checks)
        run_check(validation, *query);
}
