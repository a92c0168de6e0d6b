// One call of the API: its context and options on the way in, its findings on the way out.
#ifndef API_JOB_H
#define API_JOB_H

#include "aleri2ccl.h"
#include "base/host.h"
#include "base/source.h"
#include "base/text.h"
#include "overrides/overrides.h"

typedef struct Assessment Assessment;

struct A2cResult {
    Context context;
    const A2cOptions *options; // only while the job runs
    HostSettings host;         // likewise
    Text text;
    A2cStatus status;
    ARRAY(A2cDiagnostic) diagnostics, allowed;
    ARRAY(Overrides) overrides; // of the models that have some
    Assessment *assessment;     // for a report; else null
    void (*finish_assessment)(Assessment *assessment);
};
typedef A2cResult Job;

// A fault in the options is a fatal finding of the new job. Call job_finish on the same thread.
Job *job_start(const A2cOptions *options);

static inline bool job_has_failed(const Job *job)
{
    return job->status == A2C_FAILED || diagnostics_since(&job->context, 0, GRAVITY_FATAL);
}

static inline Target job_target(const Job *job)
{
    return job->options->target == A2C_TARGET_HANA ? TARGET_HANA : TARGET_ESP51;
}

// Marks the findings that the options allow.
void job_apply_allowances(Job *job);

// Moves the findings so far into the result, in their public form, and counts them in the status.
void job_publish(Job *job);

A2cResult *job_finish(Job *job);

// load.c: each returns null after a fatal finding.

// An input's bytes, and the name that diagnostics give it.
typedef struct JobInput {
    const char *path;
    Bytes bytes;
    bool is_model; // and not CCL
    const A2cInput *given;
} JobInput;
bool job_open(Job *job, const A2cInput *input, JobInput *opened);

// These read and, unless the options say `syntax_only`, resolve.
Project *job_load_model(Job *job, const JobInput *input);
Project *job_load_ccl(Job *job, const JobInput *input);

// Only reads, and gives a project whatever the findings.
Project *job_read_ccl(Job *job, const SourceFile *file);

// overrides.c
void job_load_overrides(Job *job, const A2cInput *given, const Project *model, const SourceFile *model_file);
void job_apply_overrides(Job *job, const Project *model, Project *project);

// convert.c: the CCL project for a resolved model, with its overrides. Print it and read it back to use it.
Project *job_migrate(Job *job, const Project *model);

static inline const char *input_path(const A2cInput *input)
{
    return input->path ? input->path : "<memory>";
}

#endif
