// Comparing two projects. Each side is loaded by a job of its own, and a third holds the result.
#include "api/job.h"

#include "base/output.h"
#include "diff/diff.h"
#include "ir/ccl.h"
#include "report/excerpt.h"
#include "sema/sema.h"

typedef struct Side {
    const A2cInput *input;
    const A2cOptions *options;
    A2cOptions exacting;    // for `job`: what keeps a side from being compared can't be allowed
    A2cResult *conversion;  // of a model
    Job *job;               // reads the CCL
    const Outline *outline; // null if the side can't be compared
} Side;

// A model is compared as the text that `convert` would write.
static const SourceFile *converted_text(Side *side, const JobInput *model)
{
    const bool can_reopen =
        source_held(&side->job->context, model->path) ||
        (g_strcmp0(side->input->path, "-") != 0 && g_file_test(model->path, G_FILE_TEST_IS_REGULAR));
    const A2cInput held = {model->path, model->bytes.data, model->bytes.length, side->input->overrides};
    side->conversion = a2c_convert(can_reopen ? side->input : &held, NULL, side->options);
    if (side->conversion->status == A2C_FAILED)
        return NULL;
    Context *context = &side->job->context;
    return source_add(context, arena_format(&context->arena, "%s (converted)", model->path),
                      side->conversion->text.data, side->conversion->text.length);
}

static bool has_broken_statement(const Project *project)
{
    FOR_EACH (entry, project->definitions) {
        const Module *module = DEFINITION_AS(Module, DEFINITION_MODULE, *entry);
        const Import *import = DEFINITION_AS(Import, DEFINITION_IMPORT, *entry);
        const Project *inner = module ? module->body : import ? import->project : NULL;
        if ((*entry)->is_broken || (inner && has_broken_statement(inner)))
            return true;
    }
    return false;
}

static bool has_errors(const A2cResult *result)
{
    for (uint32_t i = 0; result && i < result->diagnostics.count; i++)
        if (result->diagnostics.items[i].severity == A2C_ERROR)
            return true;
    return false;
}

// Publishes the reader's findings that mean some text has not been read. False if that spoils a comparison,
// which a TODO line between statements does not.
static bool publish_unread(const Side *side)
{
    Context *context = &side->job->context;
    const bool repeats_errors = has_errors(side->conversion);
    bool is_whole = true;
    uint32_t kept = 0;
    FOR_EACH (entry, context->diagnostics) {
        const DiagnosticCode code = (*entry)->code;
        if (diagnostic_gravity(*entry) < GRAVITY_ERROR || code == DIAG_IMPORT || code == DIAG_RESERVED_WORD)
            continue;
        is_whole &= code == DIAG_TODO;
        if (code != DIAG_TODO || !repeats_errors)
            context->diagnostics.items[kept++] = *entry;
    }
    context->diagnostics.count = kept;
    job_publish(side->job);
    return is_whole;
}

static void outline_side(Side *side)
{
    Job *job = side->job;
    JobInput input;
    const SourceFile *file =
        !job_open(job, side->input, &input) ? NULL
        : input.is_model                    ? converted_text(side, &input)
                         : source_decode(&job->context, input.path, input.bytes, job->options->encoding);
    Project *project = file ? job_read_ccl(job, file) : NULL;
    if (!publish_unread(side) || !project || has_broken_statement(project))
        return;
    sema_resolve(&job->context, project);
    if (job_has_failed(job))
        job_publish(job);
    else
        side->outline = outline_new(&job->context, project);
}

// The job is not finished, which would publish findings that don't bear on a comparison.
static void *load_side(void *data)
{
    Side *side = data;
    const A2cOptions *options = side->options;
    side->exacting = (A2cOptions){.target = options->target,
                                  .encoding = options->encoding,
                                  .files = options->files,
                                  .file_count = options->file_count};
    side->job = job_start(&side->exacting);
    outline_side(side);
    host_restore(side->job->host);
    return NULL;
}

static const char *copy_text(Arena *arena, const char *text)
{
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}

static void adopt_errors(Job *job, const A2cResult *from)
{
    if (!has_errors(from))
        return;
    Arena *arena = &job->context.arena;
    job->status = MAX(job->status, from->status);
    FOR_EACH (finding, from->diagnostics) {
        if (finding->severity != A2C_ERROR)
            continue;
        A2cDiagnostic copy = *finding;
        const char **texts[] = {&copy.message, &copy.help, &copy.element, &copy.path, &copy.excerpt};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            *texts[i] = copy_text(arena, *texts[i]);
        ARRAY_PUSH(arena, job->diagnostics, copy);
    }
}

// False if the side could not be loaded at all.
static bool adopt_side(Job *job, const Side *side)
{
    adopt_errors(job, side->conversion);
    adopt_errors(job, side->job);
    return job->status != A2C_FAILED;
}

static void place(Arena *arena, A2cDiagnostic *finding, const Side *side, Pos pos, bool is_secret)
{
    Context *context = &side->job->context;
    const Location location = source_locate(context, pos);
    const Excerpt excerpt = location.file && !is_secret ? excerpt_at(arena, location) : (Excerpt){0};
    finding->path = copy_text(arena, location.file ? location.file->path : context->files.items[0]->path);
    finding->line = location.line;
    finding->column = location.column;
    finding->excerpt = excerpt.text;
    finding->excerpt_column = excerpt.column;
}

static void publish_difference(Job *job, const Difference *difference, const Side *ours, const Side *golden)
{
    Context *context = &job->context;
    context->subject = difference->subject ? name_of(context, difference->subject) : NULL;
    Diagnostic *diagnostic = report(context, DIAG_DIFFERENCE, 0, "%s", difference->message);
    diagnostic->help = difference->help ? difference->help : diagnostic->help;
    context->subject = NULL;
    job_publish(job);
    A2cDiagnostic *finding =
        diagnostic->is_allowed ? &ARRAY_LAST(job->allowed) : &ARRAY_LAST(job->diagnostics);
    A2cDiagnostic related = {.code = finding->code, .message = "in the golden", .help = ""};
    place(&context->arena, finding, ours, difference->pos, difference->is_secret);
    place(&context->arena, &related, golden, difference->golden_pos, difference->is_secret);
    finding->related = CLONE(&context->arena, A2cDiagnostic, &related);
}

static void compare(Job *job, const Side *ours, const Side *golden)
{
    if (!adopt_side(job, ours) || !adopt_side(job, golden) || !ours->outline || !golden->outline)
        return;
    const Differences differences = outline_compare(ours->outline, golden->outline);
    FOR_EACH (difference, differences)
        publish_difference(job, difference, ours, golden);
}

// A conversion with errors is not written, since the golden may hold someone's repairs of them.
static void update(Job *job, const Side *ours, const Side *golden)
{
    Context *context = &job->context;
    const char *path = golden->input->path;
    if (!adopt_side(job, ours))
        return;
    if (!ours->conversion || golden->conversion) {
        report(context, DIAG_USAGE, 0, "--update needs a model as NEW, and CCL as GOLDEN");
        return;
    }
    if (job->status != A2C_OK ||
        (golden->job && golden->job->status == A2C_FAILED && !adopt_side(job, golden)))
        return;
    if (golden->outline && golden->job->status == A2C_OK &&
        !outline_compare(ours->outline, golden->outline).count)
        return;
    if (output_write(context, path, ours->conversion->text.data, ours->conversion->text.length, true))
        report_file(context, DIAG_GOLDEN_UPDATED, path, golden->job ? "rewritten" : "created");
}

static bool is_standard_input(const A2cInput *input)
{
    return !input->bytes && g_strcmp0(input->path, "-") == 0;
}

static void finish_side(const Side *side)
{
    a2c_result_free(side->job);
    a2c_result_free(side->conversion);
}

A2cResult *a2c_diff(const A2cInput *input, const A2cInput *golden, const A2cOptions *options)
{
    Job *job = job_start(options);
    const bool updates = job->options->update;
    if (updates && (golden->bytes || !golden->path || is_standard_input(golden) ||
                    source_held(&job->context, golden->path)))
        report(&job->context, DIAG_USAGE, 0, "--update needs a file as GOLDEN");
    else if (is_standard_input(input) && is_standard_input(golden))
        report(&job->context, DIAG_USAGE, 0, "only one side can be standard input");
    if (job_has_failed(job))
        return job_finish(job);

    Side ours = {input, job->options}, theirs = {golden, job->options};
    const bool is_missing = updates && !g_file_test(golden->path, G_FILE_TEST_EXISTS);
    GThread *thread = is_missing ? NULL : g_thread_new("golden", load_side, &theirs);
    load_side(&ours);
    if (thread)
        g_thread_join(thread);
    (updates ? update : compare)(job, &ours, &theirs);
    finish_side(&ours);
    finish_side(&theirs);
    return job_finish(job);
}
