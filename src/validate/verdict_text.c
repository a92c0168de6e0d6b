// The verdict as text for people.
#include "validate/verdict.h"

#include "base/source.h"
#include "report/plain.h"

#include <inttypes.h>

enum { WIDEST_NAME = 32 };

static const char *judgement_text(Judgement judgement)
{
    static const char *const texts[] = {
        [JUDGED_NOT_RUN] = "not run",
        [JUDGED_EQUAL] = "equal",
        [JUDGED_ALLOWED] = "equal, but for what is allowed",
        [JUDGED_STRICT] = "fails under --strict, though no rows differ",
        [JUDGED_UNVERIFIED] = "unverified",
        [JUDGED_DIFFERENT] = "different",
    };
    return texts[judgement];
}

static void append_headline(GString *out, const Verdict *verdict, const char *model_path,
                            const char *ccl_path)
{
    plain_append_text(out, model_path);
    plain_append_text(g_string_append(out, " and "), ccl_path ? ccl_path : "its conversion");
    g_string_append_printf(
        out, ": %s\n%" PRIu64 " %s event%s, seed %" PRIu64 "; the model rejected %" PRIu64 ".\n",
        judgement_text(verdict->judgement), verdict->event_count,
        verdict->is_recorded ? "recorded" : "generated", verdict->event_count == 1 ? "" : "s", verdict->seed,
        verdict->rejected_count);
}

static void append_elements(GString *out, const Verdict *verdict)
{
    long width = (long)strlen("Element");
    FOR_EACH (element, verdict->elements)
        width = CLAMP(g_utf8_strlen(element->name, -1), width, WIDEST_NAME);
    g_string_append_printf(out, "\n%-*s  %-10s  %9s%s\n", (int)width, "Element", "State", "Changes",
                           verdict->shows_values ? "  Control totals [model, CCL]" : "");
    FOR_EACH (element, verdict->elements) {
        plain_append_text(out, element->name);
        g_string_append_printf(out, "%*s  %-10s  %9" PRIu64,
                               (int)MAX(width - g_utf8_strlen(element->name, -1), 0), "", element->state,
                               element->change_count);
        if (element->totals)
            plain_append_text(g_string_append(out, "  "), element->totals);
        g_string_append(out, element->matches_dump ? "  as in its dump\n" : "\n");
    }
}

static void append_difference(GString *out, const ShownDifference *difference)
{
    plain_append_text(g_string_append(out, "\nDifference in '"), difference->element);
    g_string_append_printf(out, "'\n%s", difference->rows);
    if (!difference->event_count)
        return;
    g_string_append_printf(out, "  after %s:\n",
                           difference->event_count == 1 ? "this event" : "these events");
    g_auto(GStrv) lines = g_strsplit(difference->events, "\n", 0);
    for (char **line = lines; line[1]; line++) {
        plain_append_text(g_string_append(out, "    "), *line);
        g_string_append_c(out, '\n');
    }
    if (difference->omitted_count)
        g_string_append_printf(out, "    ... and %u more\n", difference->omitted_count);
}

static void append_remarks(GString *out, Context *context, const Verdict *verdict, RemarkKind kind,
                           const char *heading)
{
    FOR_EACH (remark, verdict->remarks) {
        if (remark->kind != kind)
            continue;
        g_string_append_printf(out, "%s  ", heading);
        heading = "";
        const Location location = source_locate(context, remark->pos);
        if (location.file)
            plain_append_place(out, &(A2cDiagnostic){.path = location.file->path,
                                                     .line = location.line,
                                                     .column = location.column});
        if (remark->subject) {
            plain_append_text(out, remark->subject->text);
            g_string_append(out, ": ");
        }
        plain_append_text(out, remark->text);
        g_string_append_c(out, '\n');
    }
}

void verdict_append(GString *out, Context *context, const Verdict *verdict, const char *model_path,
                    const char *ccl_path)
{
    append_headline(out, verdict, model_path, ccl_path);
    append_elements(out, verdict);
    FOR_EACH (difference, verdict->differences)
        append_difference(out, difference);
    g_string_append(out, verdict->evidence);
    append_remarks(out, context, verdict, REMARK_UNCOVERED, "\nNot covered\n");
    append_remarks(out, context, verdict, REMARK_ASSUMPTION, "\nAssumptions\n");
}
