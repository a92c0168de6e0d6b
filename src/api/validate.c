// Runs a model and a CCL project side by side, and gives a verdict.
#include "api/validating.h"

#include "api/running.h"
#include "ccl/print.h"
#include "migrate/migrate.h"
#include "sema/sema.h"
#include "validate/validation.h"

enum { DEFAULT_EVENT_COUNT = 20000 };
static const double default_tolerance = 1e-9;

// A warning marks where Aleri's meaning is uncertain. Both sides follow one reading, so no run can test it.
// An error that has been allowed rests on someone's word.
static void assume_warnings(Job *job, Validation *validation)
{
    job_apply_allowances(job);
    diagnostics_sort(validation->context);
    FOR_EACH (entry, validation->context->diagnostics) {
        const Diagnostic *warning = *entry;
        const bool is_accepted_error = warning->is_allowed && diagnostic_gravity(warning) == GRAVITY_ERROR;
        if ((diagnostic_gravity(warning) == GRAVITY_WARNING || is_accepted_error) &&
            warning->code != DIAG_FULL_JOIN_KEY && g_hash_table_add(validation->assumed, *entry))
            remark(validation, REMARK_ASSUMPTION, warning->pos, warning->subject, "%s [%s]", warning->message,
                   diagnostic_info(warning->code)->code);
    }
}

// What is validated is the text that `convert` would write.
static Project *read_back(Job *job, Project *converted, const char *model_path)
{
    Context *context = &job->context;
    Text text = {&context->arena};
    ccl_print(converted, &text);
    text_finish(&text);
    Project *project =
        job_read_ccl(job, source_add(context, arena_format(&context->arena, "%s (converted)", model_path),
                                     text.data, text.length));
    sema_resolve(context, project);
    return project;
}

// Null if it can't be run. A given project needs the conversion too, for the names that it changes.
static const Project *load_project(Job *job, Validation *validation, const Project *model,
                                   const char *model_path, const A2cInput *given)
{
    Context *context = &job->context;
    const uint32_t finding_count = context->diagnostics.count;
    Project *converted = job_migrate(job, model);
    validation->setup.spellings = &converted->spellings;
    if (given && !job_has_failed(job))
        context->diagnostics.count = MIN(finding_count, context->diagnostics.count);
    else
        assume_warnings(job, validation);
    JobInput input;
    if (!job_may_run(job) || (given && !job_open(job, given, &input)))
        return NULL;
    if (given && input.is_model) {
        report_file(context, DIAG_USAGE, input.path,
                    "this is XML; expected the CCL to compare the model with");
        return NULL;
    }
    const Project *project = given ? job_load_ccl(job, &input) : read_back(job, converted, model_path);
    return job_may_run(job) ? project : NULL;
}

static void note_remarks(const Validation *validation, const char *model_path)
{
    FOR_EACH (remark, validation->verdict.remarks) {
        Diagnostic *note = report_file(validation->context,
                                       remark->kind == REMARK_UNCOVERED ? DIAG_UNCOVERED : DIAG_ASSUMPTION,
                                       model_path, "%s", remark->text);
        note->pos = remark->pos;
        note->subject = remark->subject;
    }
}

// False if there is no verdict.
static bool examine(Validation *validation)
{
    const Request *request = &validation->request;
    if ((request->checks && !read_checks(validation)) || (request->dumps && !dumps_are_usable(validation)) ||
        !validation_run(validation))
        return false;
    report_differences(validation);
    report_coverage(validation);
    if (request->checks && !validation->trial->stop.is_set)
        run_checks(validation);
    if (request->dumps && !validation->trial->stop.is_set)
        compare_dumps(validation);
    remark(validation, REMARK_ASSUMPTION, 0, NULL, "floats are equal within %g", validation->setup.tolerance);
    if (!request->dumps)
        remark(validation, REMARK_ASSUMPTION, 0, NULL,
               "one engine runs both sides as the manuals describe; --expect compares with a real server");
    return true;
}

static void validate(Job *job, Validation *validation, const A2cInput *model_input, const A2cInput *ccl,
                     bool notes_remarks)
{
    Context *context = &job->context;
    JobInput input;
    if (!job_open(job, model_input, &input))
        return;
    const Project *model = job_load_model(job, &input);
    assume_warnings(job, validation);
    const Project *project =
        job_may_run(job) && model ? load_project(job, validation, model, input.path, ccl) : NULL;
    if (!project) {
        if (!job_has_failed(job))
            report_file(context, DIAG_UNVERIFIED, input.path, "nothing was run, because of the errors")
                ->help = "Correct them first: an error that is allowed still leaves its gap.";
        return;
    }
    validation->setup.pairing = pair_elements(context, model, project, validation->setup.spellings);
    validation->setup.is_edited = ccl != NULL;
    validation->setup.inputs = event_inputs_of(&context->arena, model);
    if (!examine(validation)) {
        job->status = MAX(job->status, A2C_FINDINGS); // even if the cause is allowed
        return;
    }
    job_apply_allowances(job);
    report_unjudged(validation);
    job_apply_allowances(job);
    reach_verdict(validation, job->options->strict);
    g_autoptr(GString) verdict = g_string_new(NULL);
    verdict_append(verdict, context, &validation->verdict, input.path,
                   ccl ? source_shown_path(input_path(ccl)) : NULL);
    text_append(&job->text, verdict->str, verdict->len);
    if (notes_remarks)
        note_remarks(validation, input.path);
}

void validation_check_request(Job *job, const A2cValidation *asked)
{
    const char *fault = asked->events && asked->generate ? "give --events or --generate, not both"
                        : asked->expect && !asked->events
                            ? "--expect needs the --events that the server was given"
                        : asked->ignore && !asked->expect  ? "--ignore is for the dumps of --expect"
                        : asked->folder && !*asked->folder ? "--out needs the name of a folder"
                        : !(*asked->tolerance >= 0 && *asked->tolerance < 1)
                            ? "the tolerance must be at least 0, and less than 1"
                        : job->options->syntax_only ? "a project that is only parsed can't be validated"
                                                    : NULL;
    if (fault)
        report(&job->context, DIAG_USAGE, 0, "%s", fault);
}

A2cValidation validation_with_defaults(const A2cValidation *request)
{
    A2cValidation asked = request ? *request : (A2cValidation){0};
    if (!asked.events && !asked.generate)
        asked.generate = DEFAULT_EVENT_COUNT;
    if (!asked.tolerance)
        asked.tolerance = &default_tolerance;
    return asked;
}

Verdict job_validate(Job *job, const A2cInput *model, const A2cInput *ccl, const A2cValidation *request)
{
    const A2cValidation asked = validation_with_defaults(request);
    validation_check_request(job, &asked);
    job_protect_calendars(job, asked.calendars);
    const bool shows_values = asked.show_values || !asked.events;
    g_autoptr(GString) evidence = g_string_new(NULL);
    g_autoptr(GHashTable) assumed = g_hash_table_new(NULL, NULL);
    Validation validation = {
        &job->context,
        {asked.events,
         asked.generate,
         {job->options->encoding, asked.date_format, !shows_values},
         asked.checks,
         asked.expect,
         asked.folder,
         asked.ignore,
         shows_values},
        {.surroundings = {asked.seed, asked.calendars},
         .merges_full_join_keys = job->options->full_join_keys == A2C_FULL_JOIN_BOTH,
         .tolerance = *asked.tolerance},
        .evidence = evidence,
        .assumed = assumed,
    };
    validate(job, &validation, model, ccl, asked.notes_remarks);
    trial_free(validation.trial);
    script_finish(&validation.script);
    return validation.verdict;
}

A2cResult *a2c_validate(const A2cInput *model, const A2cInput *ccl, const A2cValidation *request,
                        const A2cOptions *options)
{
    Job *job = job_start(options);
    job_validate(job, model, ccl, request);
    return job_finish(job);
}
