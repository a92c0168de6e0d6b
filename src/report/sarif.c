// SARIF 2.1.0, the OASIS format for the results of static analysis. Section numbers are the standard's.
#include "report/document.h"
#include "report/json_text.h"
#include "report/plain.h"

#include <string.h>

typedef struct Sarif {
    json_t *results;
    json_t *codes; // those of the results, as an object's keys
} Sarif;

// Braces would be placeholders (3.11.5), and "[text](target)" a link (3.11.6).
static json_t *message(const char *text)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    const bool has_link = strstr(text, "](");
    for (; *text; text++) {
        if (*text == '{' || *text == '}')
            g_string_append_c(escaped, *text);
        else if (has_link && strchr("[]\\", *text))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *text);
    }
    return json_pack("{so}", "text", jsontext_string(escaped->str));
}

// A relative path stays relative, so that a code host finds it in its own checkout.
static json_t *artifact(const char *path)
{
    while (g_str_has_prefix(path, "./"))
        path += 1 + strspn(path + 1, "/");
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return json_pack("{ss+}", "uri", g_path_is_absolute(path) ? "file://" : "", escaped);
}

static json_t *location(const A2cDiagnostic *finding)
{
    json_t *region = finding->line ? json_pack("{sI sI}", "startLine", (json_int_t)finding->line,
                                               "startColumn", (json_int_t)MAX(finding->column, 1))
                                   : NULL;
    json_t *element =
        finding->element ? json_pack("[{so}]", "name", jsontext_string(finding->element)) : NULL;
    return json_pack("{s{so so*} so*}", "physicalLocation", "artifactLocation", artifact(finding->path),
                     "region", region, "logicalLocations", element);
}

static json_t *suppression(const char *reason)
{
    return json_pack("[{ss ss so*}]", "kind", "external", "status", "accepted", "justification",
                     reason ? jsontext_string(reason) : NULL);
}

// Either every result has `suppressions` or none has (3.27.23).
static void add_result(Sarif *sarif, const A2cDiagnostic *finding, json_t *suppressions)
{
    g_autofree char *text = g_strconcat(finding->message, "\n", finding->help, NULL);
    json_t *result =
        json_pack("{ss ss so so* so}", "ruleId", finding->code, "level", severity_name(finding->severity),
                  "message", message(text), "locations",
                  finding->path ? json_pack("[o]", location(finding)) : NULL, "suppressions", suppressions);
    if (finding->related && finding->related->path) {
        json_t *related = location(finding->related);
        json_object_set_new(related, "message", message(finding->related->message));
        json_object_set_new(result, "relatedLocations", json_pack("[o]", related));
    }
    json_array_append_new(sarif->results, result);
    json_object_set_new(sarif->codes, finding->code, json_true());
}

static json_t *rule(const A2cCodeInfo *info)
{
    g_autofree char *summary = g_strndup(info->explanation, first_sentence_length(info->explanation));
    return json_pack("{ss so so so s{ss}}", "id", info->code, "shortDescription", message(summary),
                     "fullDescription", message(info->explanation), "help", message(info->help),
                     "defaultConfiguration", "level", severity_name(info->severity));
}

static json_t *tool(const Sarif *sarif)
{
    json_t *rules = json_array();
    A2cCodeInfo info;
    for (size_t i = 0; a2c_code_info(i, &info); i++)
        if (json_object_get(sarif->codes, info.code))
            json_array_append_new(rules, rule(&info));
    return json_pack("{s{ss ss so}}", "driver", "name", "aleri2ccl", "version", a2c_version(), "rules",
                     rules);
}

static void *start(const char *command G_GNUC_UNUSED)
{
    return g_memdup2(&(Sarif){json_array(), json_object()}, sizeof(Sarif));
}

static void add(void *document, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->finding_count; i++)
        add_result(document, &outcome->findings[i], json_array());
    for (size_t i = 0; i < outcome->allowed_count; i++)
        add_result(document, &outcome->allowed[i], suppression(outcome->allowed[i].reason));
}

static char *finish(void *document, A2cStatus status)
{
    g_autofree Sarif *sarif = document;
    json_t *run = json_pack("{so s[{sb si}] ss so}", "tool", tool(sarif), "invocations",
                            "executionSuccessful", status != A2C_FAILED, "exitCode", (int)status,
                            "columnKind", "unicodeCodePoints", "results", sarif->results);
    json_decref(sarif->codes);
    return jsontext_finish(json_pack(
        "{ss ss s[o]}", "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version", "2.1.0", "runs", run));
}

const DocumentFormat sarif_format = {start, add, finish};
