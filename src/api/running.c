#include "api/running.h"

#include "base/output.h"

#include <inttypes.h>

enum { REJECTIONS_SHOWN = 5 };

typedef struct RejectionKind {
    const char *reason;
    uint64_t count;
} RejectionKind;

static bool bears_on_running(const Diagnostic *diagnostic)
{
    switch (diagnostic->code) {
    case DIAG_NOT_IN_ESP:
    case DIAG_ACCESS_CONTROL:
    case DIAG_LATER_RELEASE:
    case DIAG_RESERVED_WORD:
    case DIAG_STORE_LOOP:
    case DIAG_UNKNOWN_ADAPTER:
    case DIAG_UNKNOWN_PROPERTY: return false;
    default: return diagnostic_gravity(diagnostic) >= GRAVITY_ERROR;
    }
}

bool job_may_run(Job *job)
{
    Context *context = &job->context;
    ARRAY_KEEP_IF(diagnostic, context->diagnostics, bears_on_running(*diagnostic));
    if (!diagnostics_since(context, 0, GRAVITY_GAP))
        return true;
    job->status = MAX(job->status, A2C_FINDINGS); // even if the gap is allowed
    return false;
}

void job_protect_calendars(Job *job, const char *const *calendars)
{
    for (; calendars && *calendars; calendars++)
        output_protect(&job->context, path_without_name(*calendars));
}

static const char *place_of(Context *context, Pos pos)
{
    const Location location = source_locate(context, pos);
    return location.file ? arena_format(&context->arena, "%s:%u:%u", location.file->path, location.line,
                                        location.column)
                         : NULL;
}

static const char *actor_of(Context *context, const Rejection *rejection)
{
    return rejection->element ? arena_format(&context->arena, "'%s'", rejection->element->base.name->text)
                              : "a global declaration";
}

static Diagnostic *report_stop(Context *context, const Rejection *rejection, const InputEvent *event)
{
    Diagnostic *diagnostic =
        report(context, DIAG_RUN_STOPPED, rejection->fault->pos, "the run stopped in %s: %s",
               actor_of(context, rejection), rejection->fault->message);
    if (event && event->path)
        diagnostic_advise(context, diagnostic, "The event was that at %s:%" PRIu64 ".", event->path,
                          event->line);
    return diagnostic;
}

static Diagnostic *report_rejection(Context *context, const Rejection *rejection, const InputEvent *event)
{
    const Fault *fault = rejection->fault;
    const char *actor = actor_of(context, rejection);
    if (!event || !event->path)
        return report(context, DIAG_REJECTED, fault->pos, "%s failed: %s", actor, fault->message);
    Diagnostic *diagnostic =
        report_file(context, DIAG_REJECTED, event->path, "%s rejected %s: %s", actor,
                    rejection->is_input ? "the event" : "what followed from the event", fault->message);
    diagnostic->line = (uint32_t)MIN(event->line, UINT32_MAX);
    const char *place = rejection->is_input ? NULL : place_of(context, fault->pos);
    if (place)
        diagnostic_advise(context, diagnostic, "See %s. The other elements took the event.", place);
    return diagnostic;
}

void rejection_log_add(RejectionLog *log, const Rejection *rejection, const InputEvent *event)
{
    Context *context = log->context;
    const Name *key = name_of(context, rejection->fault->kind);
    RejectionKind *kind = name_map_get(&log->by_kind, key);
    if (!kind) {
        kind = NEW(&context->arena, RejectionKind);
        kind->reason = arena_format(&context->arena, "%s", rejection->fault->message);
        name_map_set(&context->arena, &log->by_kind, key, kind);
        ARRAY_PUSH(&context->arena, log->kinds, kind);
    }
    if (!rejection->fault->is_fatal && ++kind->count > REJECTIONS_SHOWN)
        return;
    Diagnostic *diagnostic =
        (rejection->fault->is_fatal ? report_stop : report_rejection)(context, rejection, event);
    diagnostic->subject = rejection->element ? rejection->element->base.name : NULL;
}

void rejection_log_report_counts(const RejectionLog *log)
{
    FOR_EACH (kind, log->kinds)
        if ((*kind)->count > REJECTIONS_SHOWN)
            report(log->context, DIAG_REJECTED, 0,
                   "%" PRIu64 " more rejected, %" PRIu64 " in all, for a reason like this: %s",
                   (*kind)->count - REJECTIONS_SHOWN, (*kind)->count, (*kind)->reason);
}
