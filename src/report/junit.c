// JUnit XML. A test case is a file, not a finding, so that it keeps its name from one run to the next.
#include "report/document.h"
#include "report/plain.h"

typedef struct Junit {
    char *suite;
    GString *cases;
    GHashTable *uses; // of each name: readers drop a case whose name they have seen
    unsigned counts[A2C_FAILED + 1];
} Junit;

// Plain text has no control character but the line feed. XML 1.0 can't hold these two either.
static void append_escaped(GString *out, GString *plain)
{
    g_string_replace(plain, "\xEF\xBF\xBE", "\uFFFD", 0);
    g_string_replace(plain, "\xEF\xBF\xBF", "\uFFFD", 0);
    g_autofree char *escaped = g_markup_escape_text(plain->str, (gssize)plain->len);
    g_string_append(out, escaped);
}

static void append_attribute(GString *out, const char *name, const char *value)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    plain_append_text(plain, value);
    g_string_append_printf(out, " %s=\"", name);
    append_escaped(out, plain);
    g_string_append_c(out, '"');
}

static void append_name(Junit *junit, const char *path)
{
    GString *name = g_string_new(NULL);
    plain_append_text(name, path);
    const unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(junit->uses, name->str)) + 1;
    g_hash_table_insert(junit->uses, g_strdup(name->str), GUINT_TO_POINTER(uses));
    if (uses > 1)
        g_string_append_printf(name, " (%u)", uses);
    append_attribute(junit->cases, "name", name->str);
    g_string_free(name, true);
}

static void append_findings(GString *out, const Outcome *outcome)
{
    static const char *const tags[] = {
        [A2C_OK] = "system-out", [A2C_FINDINGS] = "failure", [A2C_FAILED] = "error"};
    g_autoptr(GString) plain = g_string_new(NULL);
    const A2cDiagnostic *worst = outcome->findings;
    for (size_t i = 0; i < outcome->finding_count; i++) {
        plain_append_diagnostic(plain, &outcome->findings[i], false);
        if (outcome->findings[i].severity > worst->severity)
            worst = &outcome->findings[i];
    }
    g_string_append_printf(out, "      <%s", tags[outcome->status]);
    if (outcome->status != A2C_OK) {
        append_attribute(out, "type", worst->code);
        append_attribute(out, "message", worst->message);
    }
    g_string_append_c(out, '>');
    append_escaped(out, plain);
    g_string_append_printf(out, "</%s>\n", tags[outcome->status]);
}

static void *start(const char *command)
{
    const Junit junit = {g_strconcat("aleri2ccl.", command, NULL), g_string_new(NULL),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&junit, sizeof junit);
}

static void add(void *document, const Outcome *outcome)
{
    Junit *junit = document;
    junit->counts[outcome->status]++;
    g_string_append_printf(junit->cases, "    <testcase classname=\"%s\"", junit->suite);
    append_name(junit, outcome->path ? outcome->path : "aleri2ccl");
    if (outcome->path)
        append_attribute(junit->cases, "file", outcome->path);
    g_string_append(junit->cases, " time=\"0\">\n");
    if (outcome->finding_count)
        append_findings(junit->cases, outcome);
    g_string_append(junit->cases, "    </testcase>\n");
}

static char *finish(void *document, A2cStatus status G_GNUC_UNUSED)
{
    g_autofree Junit *junit = document;
    const unsigned failures = junit->counts[A2C_FINDINGS], errors = junit->counts[A2C_FAILED];
    g_autofree char *totals =
        g_strdup_printf("name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" time=\"0\"", junit->suite,
                        junit->counts[A2C_OK] + failures + errors, failures, errors);
    char *text =
        g_strconcat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ", totals, ">\n  <testsuite ",
                    totals, " skipped=\"0\">\n", junit->cases->str, "  </testsuite>\n</testsuites>\n", NULL);
    g_free(junit->suite);
    g_string_free(junit->cases, true);
    g_hash_table_unref(junit->uses);
    return text;
}

const DocumentFormat junit_format = {start, add, finish};
