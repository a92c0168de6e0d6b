// From an input of the API to a resolved project.
#include "api/job.h"

#include "aleri/aleri.h"
#include "sema/sema.h"

static bool read_input(Job *job, const A2cInput *input, Bytes *bytes)
{
    if (!input->bytes)
        return source_read_bytes(&job->context, input->path, bytes);
    *bytes = (Bytes){arena_string(&job->context.source_arena, input->bytes, input->length), input->length};
    return true;
}

Project *job_load_model(Job *job, const A2cInput *input)
{
    Bytes bytes;
    if (job_has_failed(job) || !read_input(job, input, &bytes))
        return NULL;
    Project *model =
        aleri_read(&job->context, input->path ? input->path : "<memory>", bytes, job->options->encoding);
    if (model)
        sema_resolve(&job->context, model);
    return job_has_failed(job) ? NULL : model;
}
