#include "api/job.h"

#include "interp/value_text.h"
#include "query/query.h"

static void append_printed(const char *text, void *job)
{
    text_append(&((Job *)job)->text, text, strlen(text));
}

static void evaluate_expression(Job *job, Sandbox *sandbox, Parser *parser)
{
    Value value;
    if (!snippet_evaluate(sandbox, parser, &value))
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    value_append_json(line, value);
    append_printed(g_string_append_c(line, '\n')->str, job);
}

A2cResult *a2c_eval(const A2cInput *input, const A2cOptions *options)
{
    Job *job = job_start(options);
    JobInput opened;
    const SourceFile *file =
        job_open(job, input, &opened)
            ? source_decode(&job->context, opened.path, opened.bytes, job->options->encoding)
            : NULL;
    if (!file)
        return job_finish(job);
    CclReader reader = {0};
    Sandbox sandbox;
    snippet_parser_init(&reader.parser, &job->context, file, NULL);
    sandbox_init(&sandbox, &job->context, (Surroundings){.print = append_printed, .data = job});
    if (parser_at_script(&reader.parser))
        script_run(&sandbox, &reader, &job->text);
    else
        evaluate_expression(job, &sandbox, &reader.parser);
    sandbox_finish(&sandbox);
    return job_finish(job);
}
