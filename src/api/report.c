// Gathers assessments, and writes them as a page or as JSON.
#include "api/assess.h"

#include "assessment/summary.h"
#include "base/output.h"
#include "page/page.h"

#include <stdio.h>

#define JSON_START "{\n  \"tool\": \"aleri2ccl\",\n  \"version\": \"*\",\n  \"command\": \"report\",*"

struct A2cReport {
    A2cReportFormat format;
    GPtrArray *further_files; // paths
    json_t *title;
    Summary summary;
    json_t *models; // their facts, or their views for a page
    size_t room;    // that the page has left
};

A2cReport *a2c_report_new(const char *title, A2cReportFormat format)
{
    const A2cReport report = {format,
                              g_ptr_array_new_with_free_func(g_free),
                              jsontext_string(title ? title : ""),
                              summary_start(),
                              json_array(),
                              PAGE_ROOM};
    return g_memdup2(&report, sizeof report);
}

A2cResult *a2c_report_assess(const A2cReport *report, const A2cInput *model, const A2cInput *ccl,
                             const A2cValidation *request, const A2cOptions *options)
{
    Job *job = assess(model, ccl, request, options);
    if (report->format == A2C_REPORT_HTML)
        job->assessment->view = page_model_view(job->assessment->facts);
    return job;
}

void a2c_report_add(A2cReport *report, const A2cResult *assessed)
{
    const Assessment *assessment = assessed->assessment;
    if (!assessment)
        return;
    summary_add(&report->summary, assessment->facts);
    if (report->format == A2C_REPORT_JSON) {
        json_array_append(report->models, assessment->facts);
    } else if (assessment->view) {
        json_t *view = json_copy(assessment->view);
        jsontext_add(view, "index", (json_int_t)json_array_size(report->models));
        page_fit(view, &report->room);
        json_array_append_new(report->models, view);
    }
}

void a2c_report_pass_over(A2cReport *report, const char *path)
{
    json_array_append_new(report->summary.passed_over, jsontext_string(path));
}

void a2c_report_add_file(A2cReport *report, const char *path)
{
    g_ptr_array_add(report->further_files, g_strdup(path));
}

void a2c_report_add_finding(A2cReport *report, const A2cDiagnostic *finding, A2cStatus status)
{
    summary_add_finding(&report->summary, finding, status);
}

// Nobody edits a report, so a new one may take its place.
static bool is_earlier_report(const char *path)
{
    char start[256] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        (void)fclose(file);
    }
    return g_str_has_prefix(start, PAGE_START) ||
           (g_str_is_ascii(start) && g_pattern_match_simple(JSON_START, start));
}

static void render(const A2cReport *report, Text *text)
{
    json_t *facts = summary_facts(&report->summary);
    json_object_set(facts, "title", report->title);
    if (report->format == A2C_REPORT_HTML) {
        json_t *page = page_fill(facts, report->models);
        text_append(text, json_string_value(page), json_string_length(page));
        json_decref(page);
        return;
    }
    json_object_set(facts, "models", report->models);
    g_autofree char *document = jsontext_finish(facts);
    text_append(text, document, strlen(document));
}

static void protect_inputs(Context *context, const A2cReport *report)
{
    const char *key;
    json_t *file;
    json_object_foreach (report->summary.files, key, file) {
        output_protect(context, jsontext_at(file, "path"));
    }
    FOR_EACH_JSON (path, report->summary.passed_over)
        output_protect(context, json_string_value(path));
}

A2cResult *a2c_report_write(A2cReport *report, const char *output, bool force)
{
    Job *job = job_start(NULL);
    Context *context = &job->context;
    context->keeps_digests = true;
    for (unsigned i = 0; i < report->further_files->len; i++)
        source_read_bytes(context, report->further_files->pdata[i], &(Bytes){0});
    record_add_files(report->summary.files, context);
    render(report, &job->text);
    protect_inputs(context, report);
    if (output && !job_has_failed(job))
        output_write(context, output, job->text.data, job->text.length, force || is_earlier_report(output));
    a2c_report_free(report);
    return job_finish(job);
}

void a2c_report_free(A2cReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->further_files);
    json_decref(report->title);
    json_decref(report->models);
    summary_finish(&report->summary);
    g_free(report);
}
