// What a model's result rests on: files, options and allowances.
#include "assessment/facts.h"

#include "base/digest.h"

#include <inttypes.h>

// A file that changed between two readings is listed twice.
void record_add_files(json_t *files, const Context *context)
{
    FOR_EACH (digest, context->digests)
        jsontext_enter(files, json_pack("{so ss sI}", "path", jsontext_string(digest->path), "sha256",
                                        digest->sha256, "bytes", (json_int_t)digest->size));
}

static void put_text(json_t *options, const char *name, const char *value)
{
    if (value)
        json_object_set_new(options, name, jsontext_string(value));
}

static void put_list(json_t *options, const char *name, const char *const *values)
{
    if (!values || !*values)
        return;
    json_t *list = json_array();
    for (; *values; values++)
        json_array_append_new(list, jsontext_string(*values));
    json_object_set_new(options, name, list);
}

// Under their names on the command line. The seed is text, as JSON's readers round large numbers.
static json_t *options_of(const A2cOptions *chosen, const A2cValidation *request)
{
    static const char *const keys[] = {
        [A2C_FULL_JOIN_BOTH] = "both", [A2C_FULL_JOIN_WRITTEN] = "written", [A2C_FULL_JOIN_LEFT] = "left"};
    json_t *options =
        json_pack("{ss ss sb so sb}", "target", chosen->target == A2C_TARGET_HANA ? "hana" : "esp51",
                  "full-join-keys", keys[chosen->full_join_keys], "strict", chosen->strict, "seed",
                  json_sprintf("%" PRIu64, request->seed), "show-values", request->show_values);
    json_object_set_new(options, "tolerance", json_real(*request->tolerance));
    if (request->generate)
        jsontext_add(options, "generate", request->generate);
    put_list(options, "rename", chosen->rename);
    put_text(options, "encoding", chosen->encoding);
    put_list(options, "events", request->events);
    put_text(options, "date-format", request->date_format);
    put_list(options, "calendar", request->calendars);
    put_text(options, "checks", request->checks);
    put_text(options, "expect", request->expect);
    put_list(options, "ignore", request->ignore);
    return options;
}

static json_t *allowance_facts(const Survey *survey, A2cAllowance allowance)
{
    json_int_t count = 0;
    FOR_EACH (finding, survey->findings)
        count += finding->is_allowed &&
                 a2c_allows(allowance.findings, finding->diagnostic->code, finding->diagnostic->element);
    return json_pack("{so so sI}", "allows", jsontext_string(allowance.findings), "reason",
                     jsontext_string(allowance.reason), "findings", count);
}

json_t *record_facts(const Survey *survey)
{
    const A2cOptions *options = survey->options;
    json_t *files = json_object(), *allowances = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(survey->contexts); i++)
        record_add_files(files, survey->contexts[i]);
    for (const char *const *findings = options->allow; findings && *findings; findings++)
        json_array_append_new(allowances, allowance_facts(survey, (A2cAllowance){*findings}));
    for (size_t i = 0; i < options->allowance_count; i++)
        json_array_append_new(allowances, allowance_facts(survey, options->allowances[i]));
    json_t *record = json_pack("{so so so so}", "files", jsontext_values(files), "conversion_sha256",
                               jsontext_string(survey->conversion_sha256), "options",
                               options_of(options, survey->request), "allowances", allowances);
    json_decref(files);
    return record;
}
