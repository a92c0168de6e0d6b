#include "base/diagnostic.h"

static const DiagnosticInfo table[] = {
#define DIAGNOSTIC(id, code, gravity, help, explanation)                                                     \
    [DIAG_##id] = {code, GRAVITY_##gravity, help, explanation},
#include "base/diagnostics.def"
#undef DIAGNOSTIC
};

const DiagnosticInfo *diagnostic_info(DiagnosticCode code)
{
    return &table[code];
}

DiagnosticCode diagnostic_find(const char *code)
{
    DiagnosticCode found = 0;
    while (found < DIAGNOSTIC_COUNT && strcmp(table[found].code, code) != 0)
        found++;
    return found;
}

G_GNUC_PRINTF(3, 0)
static Diagnostic *add(Context *context, DiagnosticCode code, const char *format, va_list arguments)
{
    Diagnostic *diagnostic = NEW(&context->arena, Diagnostic);
    *diagnostic = (Diagnostic){
        .code = code,
        .subject = context->subject,
        .message = arena_vformat(&context->arena, format, arguments),
        .help = table[code].help,
    };
    ARRAY_PUSH(&context->arena, context->diagnostics, diagnostic);
    return diagnostic;
}

Diagnostic *report(Context *context, DiagnosticCode code, Pos pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add(context, code, format, arguments);
    va_end(arguments);
    diagnostic->pos = pos;
    return diagnostic;
}

Diagnostic *report_file(Context *context, DiagnosticCode code, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add(context, code, format, arguments);
    va_end(arguments);
    diagnostic->path = arena_format(&context->arena, "%s", path);
    return diagnostic;
}

void diagnostic_advise(Context *context, Diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostic->help = arena_vformat(&context->arena, format, arguments);
    va_end(arguments);
}

bool diagnostic_was_reported(const Context *context, DiagnosticCode code)
{
    // A bounded look back keeps this cheap for an element with very many findings.
    enum { LOOK_BACK = 64 };
    const uint32_t count = context->diagnostics.count;
    for (uint32_t back = 1; back <= MIN(count, LOOK_BACK); back++) {
        const Diagnostic *diagnostic = context->diagnostics.items[count - back];
        if (diagnostic->subject != context->subject)
            return false;
        if (diagnostic->code == code)
            return true;
    }
    return false;
}

bool diagnostics_since(const Context *context, uint32_t count, Gravity gravity)
{
    for (uint32_t i = count; i < context->diagnostics.count; i++)
        if (diagnostic_gravity(context->diagnostics.items[i]) >= gravity)
            return true;
    return false;
}

static int compare_places(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
    return (a->pos > b->pos) - (a->pos < b->pos);
}

static bool is_repetition(const Diagnostic *a, const Diagnostic *b)
{
    return a->pos == b->pos && a->line == b->line && a->code == b->code && a->subject == b->subject &&
           g_strcmp0(a->path, b->path) == 0 && strcmp(a->message, b->message) == 0;
}

void diagnostics_sort(Context *context)
{
    Diagnostic **items = context->diagnostics.items;
    if (!items)
        return;
    g_qsort_with_data(items, (int)context->diagnostics.count, sizeof *items, compare_places, NULL); // stable
    uint32_t kept = 0;
    FOR_EACH (diagnostic, context->diagnostics)
        if (!kept || !is_repetition(items[kept - 1], *diagnostic))
            items[kept++] = *diagnostic;
    context->diagnostics.count = kept;
}
