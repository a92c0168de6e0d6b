#include "support.h"

int context_set_up(void **state)
{
    *state = g_new0(Context, 1);
    return 0;
}

int context_tear_down(void **state)
{
    context_finish(*state);
    g_free(*state);
    return 0;
}

A2cResult *convert_text(const char *model, const A2cOptions *options)
{
    return a2c_convert(&(A2cInput){"model.xml", model, strlen(model)}, NULL, options);
}

void assert_codes(const A2cResult *result, const char *codes)
{
    size_t count;
    const A2cDiagnostic *diagnostics = a2c_result_diagnostics(result, &count);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", diagnostics[i].code);
    assert_string_equal(found->str, codes);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

const Diagnostic *take_finding(Context *context, DiagnosticCode code)
{
    assert_int_equal(context->diagnostics.count, 1);
    const Diagnostic *finding = context->diagnostics.items[0];
    assert_string_equal(diagnostic_info(finding->code)->code, diagnostic_info(code)->code);
    context->diagnostics.count = 0;
    return finding;
}
