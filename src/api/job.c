#include "api/job.h"

#include "aleri/aleri.h"
#include "base/suggest.h"
#include "report/excerpt.h"

static DiagnosticCode allowed_code(Job *job, const char *allowance)
{
    return diagnostic_find(arena_string(&job->context.arena, allowance, strcspn(allowance, ":")));
}

static void check_allowance(Job *job, const char *allowance)
{
    const DiagnosticCode code = allowed_code(job, allowance);
    if (code == DIAGNOSTIC_COUNT) {
        Suggestion suggestion = suggestion_for(
            &job->context, arena_string(&job->context.arena, allowance, strcspn(allowance, ":")));
        for (DiagnosticCode known = 0; known < DIAGNOSTIC_COUNT; known++)
            suggestion_consider(&suggestion, diagnostic_info(known)->code);
        suggestion_give(&suggestion, report(&job->context, DIAG_USAGE, 0, "there is no code '%s' to allow",
                                            suggestion.unknown));
    } else if (diagnostic_info(code)->gravity == GRAVITY_FATAL) {
        report(&job->context, DIAG_USAGE, 0, "'%s' stops the job, and can't be allowed", allowance);
    }
}

static void check_renaming(Job *job, const char *renaming)
{
    if (!g_utf8_validate(renaming, -1, NULL) ||
        !g_regex_match_simple("^[^=]+=[A-Za-z_][A-Za-z0-9_]*\\z", renaming, 0, 0))
        report(&job->context, DIAG_USAGE, 0,
               "expected OLD=NEW, where NEW is letters, digits and '_', found '%s'", renaming);
}

static void hold_file(Job *job, const A2cInput *file)
{
    if (file->path && file->bytes)
        source_hold(&job->context, file->path, (Bytes){file->bytes, file->length});
    else
        report(&job->context, DIAG_USAGE, 0, "each of the options' files needs a path and bytes");
}

Job *job_start(const A2cOptions *options)
{
    static const A2cOptions defaults;
    aleri_init();
    Job *job = g_new0(Job, 1);
    job->options = options ? options : &defaults;
    job->host = host_set_aside();
    job->text.arena = &job->context.arena;
    if ((unsigned)job->options->target > A2C_TARGET_HANA ||
        (unsigned)job->options->full_join_keys > A2C_FULL_JOIN_LEFT)
        report(&job->context, DIAG_USAGE, 0, "the options' target or full_join_keys is out of range");
    for (size_t i = 0; i < job->options->file_count; i++)
        hold_file(job, &job->options->files[i]);
    for (const char *const *allowance = job->options->allow; allowance && *allowance; allowance++)
        check_allowance(job, *allowance);
    for (size_t i = 0; i < job->options->allowance_count; i++)
        check_allowance(job, job->options->allowances[i].findings);
    for (const char *const *renaming = job->options->rename; renaming && *renaming; renaming++)
        check_renaming(job, *renaming);
    return job;
}

bool a2c_allows(const char *findings, const char *code, const char *element)
{
    if (!g_str_has_prefix(findings, code))
        return false;
    const char *rest = findings + strlen(code);
    return !*rest || (*rest == ':' && g_strcmp0(rest + 1, element) == 0);
}

static void apply_allowance(Job *job, A2cAllowance allowance)
{
    const DiagnosticCode code = allowed_code(job, allowance.findings);
    FOR_EACH (entry, job->context.diagnostics) {
        Diagnostic *diagnostic = *entry;
        if (diagnostic->code != code || diagnostic_gravity(diagnostic) == GRAVITY_FATAL ||
            !a2c_allows(allowance.findings, diagnostic_info(code)->code,
                        diagnostic->subject ? diagnostic->subject->text : NULL))
            continue;
        diagnostic->is_allowed = true;
        if (allowance.reason)
            diagnostic->reason = arena_format(&job->context.arena, "%s", allowance.reason);
    }
}

void job_apply_allowances(Job *job)
{
    for (const char *const *findings = job->options->allow; findings && *findings; findings++)
        apply_allowance(job, (A2cAllowance){*findings});
    for (size_t i = 0; i < job->options->allowance_count; i++)
        apply_allowance(job, job->options->allowances[i]);
}

static A2cSeverity severity_of(Gravity gravity)
{
    return gravity == GRAVITY_NOTE ? A2C_NOTE : gravity == GRAVITY_WARNING ? A2C_WARNING : A2C_ERROR;
}

static A2cStatus status_of(Gravity gravity, bool is_strict)
{
    return gravity == GRAVITY_FATAL                                   ? A2C_FAILED
           : gravity >= (is_strict ? GRAVITY_WARNING : GRAVITY_ERROR) ? A2C_FINDINGS
                                                                      : A2C_OK;
}

static A2cDiagnostic placed_at(Context *context, Pos pos)
{
    const Location location = source_locate(context, pos);
    if (!location.file)
        return (A2cDiagnostic){0};
    const Excerpt excerpt = excerpt_at(&context->arena, location);
    return (A2cDiagnostic){.path = location.file->path,
                           .line = location.line,
                           .column = location.column,
                           .excerpt = excerpt.text,
                           .excerpt_column = excerpt.column};
}

static A2cDiagnostic publish(Context *context, const Diagnostic *diagnostic)
{
    A2cDiagnostic finding = placed_at(context, diagnostic->pos);
    if (!finding.path)
        finding = (A2cDiagnostic){
            .path = diagnostic->path, .line = diagnostic->line, .column = diagnostic->line > 0};
    finding.severity = severity_of(diagnostic_gravity(diagnostic));
    finding.code = diagnostic_info(diagnostic->code)->code;
    finding.message = diagnostic->message;
    finding.help = diagnostic->help;
    finding.reason = diagnostic->reason;
    finding.element = diagnostic->subject ? diagnostic->subject->text : NULL;
    if (diagnostic->other_pos) {
        A2cDiagnostic related = placed_at(context, diagnostic->other_pos);
        related.code = finding.code;
        related.message = "in the CCL";
        related.help = "";
        finding.related = CLONE(&context->arena, A2cDiagnostic, &related);
    }
    return finding;
}

void job_publish(Job *job)
{
    Context *context = &job->context;
    job_apply_allowances(job);
    diagnostics_sort(context);
    if (!job->diagnostics.count)
        ARRAY_RESERVE(&context->arena, job->diagnostics, context->diagnostics.count);
    FOR_EACH (entry, context->diagnostics) {
        if ((*entry)->is_echo)
            continue;
        if ((*entry)->is_allowed) {
            ARRAY_PUSH(&context->arena, job->allowed, publish(context, *entry));
            continue;
        }
        job->status = MAX(job->status, status_of(diagnostic_gravity(*entry), job->options->strict));
        ARRAY_PUSH(&context->arena, job->diagnostics, publish(context, *entry));
    }
    context->diagnostics.count = 0;
}

A2cResult *job_finish(Job *job)
{
    job_publish(job);
    if (job->status == A2C_FAILED)
        job->text.length = 0;
    text_finish(&job->text);
    job->options = NULL;
    host_restore(job->host);
    return job;
}

A2cStatus a2c_result_status(const A2cResult *result)
{
    return result->status;
}

const A2cDiagnostic *a2c_result_diagnostics(const A2cResult *result, size_t *count)
{
    *count = result->diagnostics.count;
    return result->diagnostics.items;
}

const A2cDiagnostic *a2c_result_allowed(const A2cResult *result, size_t *count)
{
    *count = result->allowed.count;
    return result->allowed.items;
}

const char *a2c_result_text(const A2cResult *result, size_t *length)
{
    if (length)
        *length = result->text.length;
    return result->text.data;
}

void a2c_result_free(A2cResult *result)
{
    if (result && result->assessment)
        result->finish_assessment(result->assessment);
    if (result)
        context_finish(&result->context);
    g_free(result);
}

bool a2c_code_info(size_t index, A2cCodeInfo *info)
{
    if (index >= DIAGNOSTIC_COUNT)
        return false;
    const DiagnosticInfo *row = diagnostic_info((DiagnosticCode)index);
    *info = (A2cCodeInfo){row->code, severity_of(row->gravity), row->explanation, row->help};
    return true;
}

const char *a2c_version(void)
{
    return A2C_VERSION;
}
