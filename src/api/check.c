#include "api/job.h"

#include "rules/rules.h"

A2cResult *a2c_check(const A2cInput *input, const A2cOptions *options)
{
    Job *job = job_start(options);
    JobInput opened;
    if (!job_open(job, input, &opened))
        return job_finish(job);
    const Project *project = opened.is_model ? job_load_model(job, &opened) : job_load_ccl(job, &opened);
    if (job->options->syntax_only)
        FOR_EACH (overrides, job->overrides)
            ccl_read(&job->context, overrides->file, &(CclReadOptions){job_target(job)});
    if (!project || job->options->syntax_only)
        return job_finish(job);
    if (opened.is_model)
        job_migrate(job, project);
    else
        rules_check(&job->context, project);
    return job_finish(job);
}
