// Runs a project on event files, and gives its final rows.
#include "api/running.h"

#include "base/output.h"
#include "base/suggest.h"
#include "events/source.h"
#include "events/write.h"
#include "query/query.h"
#include "report/row_table.h"

typedef struct Run {
    Job *job;
    const A2cRun *request;
    const Project *project;
    const Query *query; // or null
    Route route;
    RejectionLog rejections;
    ARRAY(Relation *) shown; // `data` has the Rows of each stream among them
} Run;

static void on_change(const Relation *relation, void *data G_GNUC_UNUSED)
{
    rows_add_changes(relation->data, relation);
}

static void on_rejection(const Rejection *rejection, void *data)
{
    Run *run = data;
    rejection_log_add(&run->rejections, rejection, run->route.current);
}

static bool consume(const EventBatch *batch, void *data)
{
    Run *run = data;
    if (run->request->on_progress)
        run->request->on_progress(batch->progress, run->request->data);
    Route *route = &run->route;
    for (uint32_t i = 0; i < batch->count; i++)
        if (!route_apply(route, batch, i))
            return false;
    return true;
}

static const Element *find_window(Context *context, const Project *project, const char *name)
{
    const Element *element = name_map_get(&project->by_name, name_of(context, name));
    if (!element) {
        Suggestion suggestion = suggestion_for(context, name);
        suggest_from_map(&suggestion, &project->by_name);
        suggestion_give(&suggestion,
                        report(context, DIAG_USAGE, 0, "there is no window or stream '%s'", name));
    }
    return element;
}

// Says what can't be run, and prepares to keep what the chosen streams emit.
static void choose_elements(Run *run)
{
    Context *context = &run->job->context;
    const Element *window = run->request->window ? find_window(context, run->project, run->request->window)
                            : run->query         ? query_element(run->query)
                                                 : NULL;
    FOR_EACH (element, run->project->elements) {
        Relation *relation = engine_relation(run->route.engine, *element);
        if (relation->obstacle.reason) {
            relation_report_obstacle(context, *element == window ? DIAG_CANNOT_RUN : DIAG_LEFT_OUT, relation);
        } else if ((!run->request->window && !run->query) || *element == window) {
            ARRAY_PUSH(&context->arena, run->shown, relation);
            if (relation->shape != SHAPE_WINDOW)
                *(Rows *)(relation->data = NEW(&context->arena, Rows)) = rows_of(relation);
        }
    }
}

static bool feed(Run *run)
{
    Context *context = &run->job->context;
    const EventInputs inputs = event_inputs_of(&context->arena, run->project);
    run->route = route_new(&context->arena, run->route.engine, &inputs);
    const EventOptions options = {run->job->options->encoding, run->request->date_format, .consume = consume,
                                  .data = run};
    const bool is_fed = events_read(context, &inputs, run->request->events, &options);
    engine_settle(run->route.engine);
    job_publish(run->job);
    report_wrapped_sum(context, engine_machine(run->route.engine));
    rejection_log_report_counts(&run->rejections);
    return is_fed;
}

static void show_rows(Run *run, const char *name, const Rows *rows)
{
    Job *job = run->job;
    const char *folder = run->request->folder;
    g_autoptr(GString) text = g_string_new(job->text.length ? "\n" : "");
    if (folder || run->request->format == A2C_ROWS_CSV)
        rows_append_csv(text, rows);
    else
        rows_append_table(text, name, rows);
    if (folder)
        output_write(&job->context, rows_path(&job->context.arena, folder, name), text->str, text->len, true);
    else
        text_append(&job->text, text->str, text->len);
}

static void show_query(Run *run)
{
    Engine *engine = run->route.engine;
    Sandbox sandbox;
    Rows result;
    sandbox_init_after(&sandbox, &run->job->context, engine);
    if (query_run_over(&sandbox, run->query, engine, run->shown.count ? run->shown.items[0]->data : NULL,
                       &result)) {
        show_rows(run, "Query", &result);
        query_check_expectation(&sandbox, run->query, &result);
    }
    rows_finish(&result);
    sandbox_finish(&sandbox);
}

// The events are over, and the engine's windows are final.
static void show_results(Run *run)
{
    for (uint32_t i = 0; i < run->shown.count && !job_has_failed(run->job); i++) {
        const Relation *relation = run->shown.items[i];
        Rows held = relation->data ? (Rows){0} : rows_of(relation);
        show_rows(run, relation->element->base.name->text, relation->data ? relation->data : &held);
        rows_finish(&held);
    }
}

// No result is written if one of them would replace an input.
static void check_outputs(Run *run)
{
    Context *context = &run->job->context;
    for (uint32_t i = 0; run->request->folder && i < run->shown.count; i++)
        output_spares_sources(context, rows_path(&context->arena, run->request->folder,
                                                 run->shown.items[i]->element->base.name->text));
}

// Null after a finding.
static const Query *read_query(Context *context, const Project *project, const char *text)
{
    const Bytes bytes = {arena_string(&context->source_arena, text, strlen(text)), strlen(text)};
    const SourceFile *file = source_decode(context, "<query>", bytes, NULL);
    const Queries queries = file ? queries_read(context, file, project) : (Queries){0};
    if (queries.count > 1)
        report(context, DIAG_USAGE, queries.items[1]->select.pos, "--query takes one query");
    return queries.count == 1 ? queries.items[0] : NULL;
}

static void run_project(Job *job, const Project *project, const A2cRun *request)
{
    const Query *query = request->query ? read_query(&job->context, project, request->query) : NULL;
    if (request->query && !query)
        return;
    Run run = {job, request, project, query, .rejections = {&job->context}};
    const EngineOptions options = {
        .surroundings = {request->seed, request->calendars, request->on_print, request->data},
        .merges_full_join_keys = job->options->full_join_keys == A2C_FULL_JOIN_BOTH,
        .stamps_rows = query && query_reads_stamps(query),
        .settles_windows = true,
        .on_change = on_change,
        .on_rejection = on_rejection,
        .data = &run,
    };
    run.route.engine = engine_new(project, &options);
    choose_elements(&run);
    job_publish(job);
    if (request->on_start)
        request->on_start(job->diagnostics.items, job->diagnostics.count, request->data);
    if (!job_has_failed(job) && feed(&run)) {
        check_outputs(&run);
        (query ? show_query : show_results)(&run);
    }
    FOR_EACH (relation, run.shown)
        if ((*relation)->data)
            rows_finish((*relation)->data);
    engine_free(run.route.engine);
}

static void check_request(Context *context, const A2cRun *request)
{
    if (request->window && request->folder)
        report(context, DIAG_USAGE, 0, "give --window or --out, not both");
    else if (request->query && (request->window || request->folder))
        report(context, DIAG_USAGE, 0, "--query goes with neither --window nor --out");
    else if (request->format == A2C_ROWS_CSV && !request->window && !request->query && !request->folder)
        report(context, DIAG_USAGE, 0, "CSV holds the rows of one element: give --window NAME, or --out DIR");
    else if (request->folder && !*request->folder)
        report(context, DIAG_USAGE, 0, "--out needs the name of a folder");
}

A2cResult *a2c_run(const A2cInput *input, const A2cRun *request, const A2cOptions *options)
{
    static const A2cRun defaults;
    request = request ? request : &defaults;
    Job *job = job_start(options);
    check_request(&job->context, request);
    job_protect_calendars(job, request->calendars);
    JobInput opened;
    if (!job_open(job, input, &opened))
        return job_finish(job);
    const Project *project = opened.is_model ? job_load_model(job, &opened) : job_load_ccl(job, &opened);
    if (job_may_run(job) && project && !job->options->syntax_only)
        run_project(job, project, request);
    return job_finish(job);
}
