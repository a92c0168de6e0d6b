// From an input of the API to a resolved project.
#include "api/job.h"

#include "aleri/aleri.h"
#include "ccl/read.h"
#include "sema/sema.h"

// No CCL starts with '<'. Byte order marks and the zero bytes of UTF-16 are passed over like blanks.
static bool starts_with_tag(Bytes bytes)
{
    for (size_t i = 0; i < bytes.length; i++)
        if (g_ascii_isgraph(bytes.data[i]))
            return bytes.data[i] == '<';
    return false;
}

static bool take_bytes(Context *context, const A2cInput *input, JobInput *opened)
{
    if (input->bytes)
        return source_copy_bytes(context, opened->path, (Bytes){input->bytes, input->length}, &opened->bytes);
    if (input->path)
        return source_read_bytes(context, input->path, &opened->bytes);
    report(context, DIAG_USAGE, 0, "an input has neither a path nor bytes");
    return false;
}

bool job_open(Job *job, const A2cInput *input, JobInput *opened)
{
    *opened = (JobInput){.path = input_path(input), .given = input};
    if (job_has_failed(job) || !take_bytes(&job->context, input, opened))
        return false;
    opened->path = source_shown_path(opened->path);
    const char *extension = strrchr(opened->path, '.');
    opened->is_model =
        starts_with_tag(opened->bytes) || (extension && g_ascii_strcasecmp(extension, ".xml") == 0);
    return true;
}

static Project *resolve(Job *job, Project *project)
{
    if (project && !job->options->syntax_only && !job_has_failed(job))
        sema_resolve(&job->context, project);
    return job_has_failed(job) ? NULL : project;
}

Project *job_load_model(Job *job, const JobInput *input)
{
    const uint32_t file = job->context.files.count;
    Project *model = aleri_read(&job->context, input->path, input->bytes, job->options->encoding);
    if (model)
        job_load_overrides(job, input->given, model, job->context.files.items[file]);
    return resolve(job, model);
}

Project *job_read_ccl(Job *job, const SourceFile *file)
{
    const CclReadOptions options = {job_target(job), !job->options->syntax_only, job->options->encoding};
    return ccl_read(&job->context, file, &options);
}

Project *job_load_ccl(Job *job, const JobInput *input)
{
    const SourceFile *file = source_decode(&job->context, input->path, input->bytes, job->options->encoding);
    return resolve(job, file ? job_read_ccl(job, file) : NULL);
}
