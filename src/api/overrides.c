// Finding the hand-written statements that go with a model.
#include "api/job.h"

#include "base/output.h"

#include <sys/stat.h>

bool a2c_is_overrides_path(const char *path)
{
    return g_str_has_suffix(path, OVERRIDES_SUFFIX);
}

// Null if there is no such file. A broken link counts, so that it is reported.
static const char *path_beside(Context *context, const char *model)
{
    const char *dot = strrchr(model, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - model) : strlen(model));
    const char *path = arena_format(&context->arena, "%.*s" OVERRIDES_SUFFIX, stem, model);
    struct stat status;
    return source_held(context, path) || lstat(path, &status) == 0 ? path : NULL;
}

void job_load_overrides(Job *job, const A2cInput *given, const Project *model, const SourceFile *model_file)
{
    const bool is_file = !given->bytes && given->path && strcmp(given->path, "-") != 0;
    const A2cInput beside = {is_file && !given->overrides ? path_beside(&job->context, given->path) : NULL};
    JobInput opened;
    if ((!given->overrides && !beside.path) ||
        !job_open(job, given->overrides ? given->overrides : &beside, &opened))
        return;
    const SourceFile *file = source_decode(&job->context, opened.path, opened.bytes, job->options->encoding);
    if (file)
        ARRAY_PUSH(&job->context.arena, job->overrides, (Overrides){model, model_file, file});
}

void job_apply_overrides(Job *job, const Project *model, Project *project)
{
    const CclReadOptions options = {job_target(job), true, job->options->encoding};
    FOR_EACH (overrides, job->overrides)
        if (overrides->model == model)
            overrides_apply(&job->context, overrides, project, &options);
}
