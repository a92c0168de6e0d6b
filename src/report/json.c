// Our own JSON, which docs/ci.md describes.
#include "report/document.h"
#include "report/json_text.h"

static void *start(const char *command)
{
    return json_pack("{ss ss ss sn s[]}", "tool", "aleri2ccl", "version", a2c_version(), "command", command,
                     "status", "files");
}

static void add(void *document, const Outcome *outcome)
{
    json_t *findings = json_array(), *allowed = json_array();
    for (size_t i = 0; i < outcome->finding_count; i++)
        json_array_append_new(findings, jsontext_finding(&outcome->findings[i]));
    for (size_t i = 0; i < outcome->allowed_count; i++) {
        json_t *finding = jsontext_finding(&outcome->allowed[i]);
        json_object_set_new(finding, "reason", jsontext_string(outcome->allowed[i].reason));
        json_array_append_new(allowed, finding);
    }
    json_array_append_new(json_object_get(document, "files"),
                          json_pack("{so si so so}", "path", jsontext_string(outcome->path), "status",
                                    (int)outcome->status, "findings", findings, "allowed", allowed));
}

static char *finish(void *document, A2cStatus status)
{
    json_object_set_new(document, "status", json_integer(status));
    return jsontext_finish(document);
}

const DocumentFormat json_format = {start, add, finish};
