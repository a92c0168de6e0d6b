#include "api/job.h"

A2cResult *a2c_check(const A2cInput *input, const A2cOptions *options)
{
    Job *job = job_start(options);
    JobInput opened;
    if (!job_open(job, input, &opened))
        return job_finish(job);
    const Project *project = opened.is_model ? job_load_model(job, &opened) : job_load_ccl(job, &opened);
    if (project && opened.is_model && !job->options->syntax_only)
        job_migrate(job, project);
    return job_finish(job);
}
