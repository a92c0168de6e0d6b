#include "assessment/summary.h"

#include "report/plain.h"

enum { EXAMPLES_KEPT = 10 };

Summary summary_start(void)
{
    json_t *verdicts = json_object();
    for (Judgement judgement = JUDGED_EQUAL; judgement <= JUDGED_DIFFERENT; judgement++)
        jsontext_add(verdicts, judgement_name(judgement), 0);
    jsontext_add(verdicts, judgement_name(JUDGED_NOT_RUN), 0);
    return (Summary){.counts = json_pack("{so so so s{si}}", "models", grade_counts_new(GRADE_FAILED),
                                         "elements", grade_counts_new(GRADE_ERROR), "verdicts", verdicts,
                                         "element_states", "equal", 0),
                     .passed_over = json_array(),
                     .causes = json_object(),
                     .files = json_object(),
                     .options = json_object(),
                     .allowances = json_object()};
}

void summary_finish(Summary *summary)
{
    json_t *owned[] = {summary->counts, summary->passed_over, summary->causes,
                       summary->files,  summary->options,     summary->allowances};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        json_decref(owned[i]);
}

static void count_model(json_t *counts, const json_t *model)
{
    jsontext_add(json_object_get(counts, "models"), jsontext_at(model, "conversion"), 1);
    jsontext_add(json_object_get(counts, "verdicts"),
                 jsontext_at(json_object_get(model, "validation"), "verdict"), 1);
    FOR_EACH_JSON (element, json_object_get(model, "elements")) {
        const char *state = jsontext_at(json_object_get(element, "validation"), "state");
        jsontext_add(json_object_get(counts, "elements"), jsontext_at(element, "conversion"), 1);
        jsontext_add(json_object_get(counts, "element_states"), state ? state : "not run", 1);
    }
}

static json_t *cause_of(Summary *summary, const json_t *finding)
{
    const char *code = jsontext_at(finding, "code");
    if (!json_object_get(summary->causes, code)) {
        const DiagnosticInfo *info = diagnostic_info(diagnostic_find(code));
        json_object_set_new(summary->causes, code,
                            json_pack("{ss ss si si ss ss s[]}", "code", code, "severity",
                                      jsontext_at(finding, "severity"), "findings", 0, "models", 0,
                                      "explanation", info->explanation, "help", info->help, "examples"));
    }
    return json_object_get(summary->causes, code);
}

// It takes `model`, which is an index or null.
static void add_example(json_t *cause, json_t *model, const json_t *finding)
{
    json_t *examples = json_object_get(cause, "examples");
    json_array_append_new(examples,
                          json_pack("{so sO sO sO}", "model", model, "path", json_object_get(finding, "path"),
                                    "line", json_object_get(finding, "line"), "message",
                                    json_object_get(finding, "message")));
    json_array_remove(examples, EXAMPLES_KEPT);
}

// Notes and allowed findings leave nothing to do. Each model gives a cause one example at most.
static void count_causes(Summary *summary, const json_t *model)
{
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    FOR_EACH_JSON (finding, json_object_get(model, "findings")) {
        if (json_is_true(json_object_get(finding, "allowed")) ||
            strcmp(jsontext_at(finding, "severity"), severity_name(A2C_NOTE)) == 0)
            continue;
        json_t *cause = cause_of(summary, finding);
        jsontext_add(cause, "findings", 1);
        if (!g_hash_table_add(met, cause))
            continue;
        jsontext_add(cause, "models", 1);
        add_example(cause, json_integer(summary->model_count), finding);
    }
}

static void add_record(Summary *summary, const json_t *record)
{
    FOR_EACH_JSON (file, json_object_get(record, "files"))
        jsontext_enter(summary->files, json_incref(file));
    jsontext_add(
        jsontext_enter(summary->options, json_pack("{sO}", "options", json_object_get(record, "options"))),
        "models", 1);
    FOR_EACH_JSON (allowance, json_object_get(record, "allowances")) {
        json_t *total = jsontext_enter(summary->allowances,
                                       json_pack("{sO sO}", "allows", json_object_get(allowance, "allows"),
                                                 "reason", json_object_get(allowance, "reason")));
        const json_int_t count = jsontext_number(allowance, "findings");
        jsontext_add(total, "findings", count);
        jsontext_add(total, "models", count > 0);
    }
}

void summary_add(Summary *summary, const json_t *model)
{
    summary->status = MAX(summary->status, (A2cStatus)jsontext_number(model, "status"));
    count_model(summary->counts, model);
    count_causes(summary, model);
    add_record(summary, json_object_get(model, "record"));
    summary->model_count++;
}

void summary_add_finding(Summary *summary, const A2cDiagnostic *finding, A2cStatus status)
{
    summary->status = MAX(summary->status, status);
    json_t *facts = jsontext_finding(finding), *cause = cause_of(summary, facts);
    jsontext_add(cause, "findings", 1);
    add_example(cause, json_null(), facts);
    json_decref(facts);
}

static int compare_causes(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    const json_int_t more = jsontext_number(b, "findings") - jsontext_number(a, "findings");
    return more ? (more > 0) - (more < 0) : strcmp(jsontext_at(a, "code"), jsontext_at(b, "code"));
}

static json_t *sorted_causes(json_t *causes)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    const char *code;
    json_t *cause, *list = json_array();
    json_object_foreach (causes, code, cause) {
        g_ptr_array_add(sorted, cause);
    }
    g_ptr_array_sort(sorted, compare_causes);
    for (unsigned i = 0; i < sorted->len; i++)
        json_array_append(list, sorted->pdata[i]);
    return list;
}

json_t *summary_facts(const Summary *summary)
{
    return json_pack("{ss ss ss si sO so s{so so so} sO}", "tool", "aleri2ccl", "version", A2C_VERSION,
                     "command", "report", "status", (int)summary->status, "summary", summary->counts,
                     "causes", sorted_causes(summary->causes), "record", "files",
                     jsontext_values(summary->files), "options", jsontext_values(summary->options),
                     "allowances", jsontext_values(summary->allowances), "passed_over", summary->passed_over);
}
