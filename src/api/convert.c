#include "api/job.h"

#include "base/output.h"
#include "base/source.h"
#include "ccl/config.h"
#include "ccl/print.h"
#include "migrate/migrate.h"
#include "rules/rules.h"

Project *job_migrate(Job *job, const Project *model)
{
    static const FullJoinKeys keys[] = {
        [A2C_FULL_JOIN_BOTH] = FULL_JOIN_KEYS_BOTH,
        [A2C_FULL_JOIN_WRITTEN] = FULL_JOIN_KEYS_WRITTEN,
        [A2C_FULL_JOIN_LEFT] = FULL_JOIN_KEYS_LEFT,
    };
    const MigrateOptions options = {job_target(job), keys[job->options->full_join_keys],
                                    job->options->rename};
    Project *project = migrate(&job->context, model, &options);
    rules_check(&job->context, project);
    job_apply_overrides(job, model, project);
    return project;
}

// A pipe or a device has nothing beside it.
static bool is_file_path(const char *output)
{
    return output &&
           (g_file_test(output, G_FILE_TEST_IS_REGULAR) || !g_file_test(output, G_FILE_TEST_EXISTS)) &&
           !g_str_has_prefix(output, "/dev/std");
}

// The .ccr is read first and written last, so that a fault in either file leaves it alone.
static void write_project(Job *job, const Project *project, const char *output)
{
    Context *context = &job->context;
    Text config = {&context->arena};
    const char *path =
        project->property_sets.count && is_file_path(output) ? config_path(&context->arena, output) : NULL;
    if ((!path || config_merge(context, project, path, &config)) &&
        output_write(context, output, job->text.data, job->text.length, job->options->force) && config.length)
        output_write(context, path, config.data, config.length, true);
}

A2cResult *a2c_convert(const A2cInput *model, const char *output, const A2cOptions *options)
{
    Job *job = job_start(options);
    JobInput input;
    const Project *resolved = job_open(job, model, &input) ? job_load_model(job, &input) : NULL;
    if (!resolved || job->options->syntax_only)
        return job_finish(job);

    Project *project = job_migrate(job, resolved);
    if (project->property_sets.count && !is_file_path(output))
        report_file(&job->context, DIAG_NO_CCR, job->context.files.items[0]->path,
                    "the adapters need settings from a .ccr file, and none is written");
    job_apply_allowances(job);
    migrate_mark_gaps(&job->context, project);
    job_publish(job);
    arena_finish(&job->context.source_arena);                      // makes room for the CCL
    text_reserve(&job->text, job->context.files.items[0]->length); // CCL is seldom longer than its XML
    ccl_print(project, &job->text);
    if (output && !job_has_failed(job))
        write_project(job, project, output);
    return job_finish(job);
}
