#include "api/assess.h"

#include "api/running.h"
#include "api/validating.h"
#include "assessment/facts.h"
#include "base/digest.h"
#include "ccl/print.h"
#include "migrate/migrate.h"
#include "rules/rules.h"

#include <fcntl.h>
#include <unistd.h>

// The inputs are read once, so that a pipe serves both jobs, and both judge the bytes that are recorded.
static A2cInput as_read(const Job *job, const JobInput *opened)
{
    return (A2cInput){ARRAY_LAST(job->context.digests).path, opened->bytes.data, opened->bytes.length};
}

static bool is_to_be_edited_out(const Diagnostic *diagnostic)
{
    const Gravity gravity = diagnostic_gravity(diagnostic);
    return gravity >= GRAVITY_ERROR && gravity != GRAVITY_FATAL &&
           !(gravity == GRAVITY_ERROR && diagnostic->is_allowed);
}

// The errors of a conversion are what people edit its CCL for. The edited CCL is checked in their place.
static void drop_errors_since(Job *job, GHashTable *earlier)
{
    job_apply_allowances(job);
    ARRAY_KEEP_IF(entry, job->context.diagnostics,
                  !is_to_be_edited_out(*entry) || g_hash_table_contains(earlier, *entry));
}

static const Project *migrate_for_comparison(Job *job, const Project *model)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    FOR_EACH (entry, job->context.diagnostics)
        g_hash_table_add(earlier, *entry);
    const Project *converted = job_migrate(job, model);
    drop_errors_since(job, earlier);
    return converted;
}

static const Project *convert(Job *job, const Project *model, Survey *survey)
{
    Project *converted = job_migrate(job, model);
    job_apply_allowances(job);
    migrate_mark_gaps(&job->context, converted);
    g_auto(Arena) arena = {0};
    Text text = {&arena};
    ccl_print(converted, &text);
    g_autofree char *sha256 =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, text_finish(&text), (gssize)text.length);
    survey->conversion_sha256 = arena_format(&job->context.arena, "%s", sha256);
    return converted;
}

// Null if it can't be read. Validation refuses one that is XML.
static const Project *check_edited(Job *job, const A2cInput *given, A2cInput *read)
{
    JobInput opened;
    if (!job_open(job, given, &opened))
        return NULL;
    *read = as_read(job, &opened);
    const Project *project = opened.is_model ? NULL : job_load_ccl(job, &opened);
    if (project)
        rules_check(&job->context, project);
    return project;
}

// The engine opens a calendar only when the code asks for it, and reports one that is missing then.
static void digest_calendars(Context *context, const char *const *calendars)
{
    for (; calendars && *calendars; calendars++) {
        const char *path = path_without_name(*calendars);
        const int descriptor =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
        if (descriptor >= 0) {
            digest_add_open_file(context, path, descriptor);
            close(descriptor);
        }
    }
}

static void survey_model(Job *job, const A2cInput *given, const A2cInput *ccl, Survey *survey,
                         Verdict *verdict)
{
    Context *context = &job->context;
    JobInput opened;
    if (!job_open(job, given, &opened))
        return;
    A2cInput model_read = as_read(job, &opened), ccl_read = {0}, beside = {0};
    survey->path = model_read.path;
    const Project *model = job_load_model(job, &opened);
    if (!model)
        return;
    const Project *converted = ccl ? migrate_for_comparison(job, model) : convert(job, model, survey);
    const Project *edited = ccl ? check_edited(job, ccl, &ccl_read) : NULL;
    const Outline outline = outline_of(context, model, converted, edited || !ccl ? edited : &(Project){0});
    survey->outline = CLONE(&context->arena, Outline, &outline);
    survey->spellings = &converted->spellings;
    digest_calendars(context, survey->request->calendars);
    if (job_has_failed(job))
        return;
    beside.path = job->overrides.count ? job->overrides.items[0].file->path : NULL;
    model_read.overrides = given->overrides ? given->overrides : beside.path ? &beside : NULL;
    *verdict =
        job_validate(job->assessment->validation, &model_read, ccl ? &ccl_read : NULL, survey->request);
}

static char *gist_of(const A2cDiagnostic *finding)
{
    return g_strjoin("\n", finding->code, finding->element ? finding->element : "", finding->message, NULL);
}

// Lists a job's findings, but for those whose gist an earlier stage has given.
static void list_findings(Survey *survey, const Job *stage, bool is_validation, GHashTable *gists)
{
    for (int is_allowed = 0; is_allowed <= 1; is_allowed++) {
        FOR_EACH (finding, *(is_allowed ? &stage->allowed : &stage->diagnostics)) {
            g_autofree char *gist = gist_of(finding);
            if (is_validation && g_hash_table_contains(gists, gist))
                continue;
            if (!is_validation)
                g_hash_table_add(gists, g_steal_pointer(&gist));
            ARRAY_PUSH(&survey->contexts[0]->arena, survey->findings,
                       (Finding){finding, is_allowed, is_validation});
        }
    }
}

static void merge_findings(Job *job, Survey *survey)
{
    const Job *validation = job->assessment->validation;
    g_autoptr(GHashTable) gists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_findings(survey, job, false, gists);
    list_findings(survey, validation, true, gists);
    FOR_EACH (finding, survey->findings)
        if (finding->is_of_validation)
            ARRAY_PUSH(&job->context.arena, *(finding->is_allowed ? &job->allowed : &job->diagnostics),
                       *finding->diagnostic);
    survey->status = job->status = MAX(job->status, validation->status);
}

static void assessment_finish(Assessment *assessment)
{
    a2c_result_free(assessment->validation);
    json_decref(assessment->facts);
    json_decref(assessment->view);
}

// Each stage has a context of its own, since a conversion's choice of names depends on those in its context.
Job *assess(const A2cInput *model, const A2cInput *ccl, const A2cValidation *request,
            const A2cOptions *options)
{
    Job *job = job_start(options);
    Job *validation = job_start(options);
    job->context.keeps_digests = validation->context.keeps_digests = true;
    job->assessment = CLONE(&job->context.arena, Assessment, &(Assessment){validation});
    job->finish_assessment = assessment_finish;
    A2cValidation asked = validation_with_defaults(request);
    asked.notes_remarks = false;
    validation_check_request(job, &asked);
    Verdict verdict = {0};
    Survey survey = {.path = input_path(model),
                     .ccl_path = ccl ? input_path(ccl) : NULL,
                     .verdict = &verdict,
                     .contexts = {&job->context, &validation->context},
                     .options = job->options,
                     .request = &asked};
    survey_model(job, model, ccl, &survey, &verdict);
    job_publish(job);
    job_finish(validation);
    merge_findings(job, &survey);
    job->assessment->facts = model_facts(&survey);
    return job_finish(job);
}
