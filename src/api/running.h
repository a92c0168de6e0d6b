// What the jobs that run a project share: whether it may run, and reports of what went wrong meanwhile.
#ifndef API_RUNNING_H
#define API_RUNNING_H

#include "api/job.h"
#include "events/route.h"

// Drops the findings that bear only on conversion, and tells whether what is left lets a project run.
bool job_may_run(Job *job);

// The engine opens calendars itself, so they are not among the job's sources.
void job_protect_calendars(Job *job, const char *const *calendars);

// Reports the first few rejections of each kind, and counts the rest. Set `context`, and leave the rest zero.
typedef struct RejectionLog {
    Context *context;
    ARRAY(struct RejectionKind *) kinds; // as first met
    NameMap by_kind;
} RejectionLog;

// `event` is null if there is none under way.
void rejection_log_add(RejectionLog *log, const Rejection *rejection, const InputEvent *event);
void rejection_log_report_counts(const RejectionLog *log);

#endif
