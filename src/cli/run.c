#include "cli/cli.h"

#include "report/plain.h"

enum { PROGRESS_PERIOD = G_USEC_PER_SEC / 5 };

typedef struct Watch {
    Reporter *reporter;
    gint64 next_progress;
    bool shows_progress;
} Watch;

static void clear_progress(Watch *watch)
{
    if (watch->shows_progress)
        fputs("\r\033[K", stderr);
    watch->shows_progress = false;
}

static void on_start(const A2cDiagnostic *diagnostics, size_t count, void *data)
{
    print_diagnostics(diagnostics, ((Watch *)data)->reporter->printed_count = count);
}

static void on_progress(double part, void *data)
{
    Watch *watch = data;
    if (g_get_monotonic_time() < watch->next_progress)
        return;
    watch->next_progress = g_get_monotonic_time() + PROGRESS_PERIOD;
    watch->shows_progress = true;
    fprintf(stderr, "\rRunning: %d%%", (int)(part * 100));
}

// What a model prints may come from its events, so it can end lines but not steer a terminal.
static void on_print(const char *text, void *data)
{
    clear_progress(data);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GString) safe = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        plain_append_text(safe, *line);
        g_string_append(safe, line[1] ? "\n" : "");
    }
    fputs(safe->str, stderr);
}

static A2cStatus run_project(const Invocation *invocation)
{
    Watch watch = {invocation->reporter, g_get_monotonic_time() + PROGRESS_PERIOD};
    A2cRun request = invocation->run;
    if (!request.events)
        return usage_error("expected 'aleri2ccl run MODEL|CCL --events PATH...'");
    request.on_start = invocation->is_quiet ? NULL : on_start;
    request.on_progress = shows_progress(invocation) ? on_progress : NULL;
    request.on_print = on_print;
    request.data = &watch;
    A2cResult *result = a2c_run(&(A2cInput){.path = invocation->operands[0]}, &request, &invocation->options);
    clear_progress(&watch);
    return conclude(invocation, invocation->operands[0], result, true);
}

const Command run_command = {
    .name = "run",
    .operands = "MODEL|CCL --events PATH...",
    .summary = "Run a model or a CCL project on event files, and show the final rows",
    .examples = "Examples:\n"
                "  aleri2ccl run model.xml --events day1.csv\n"
                "  aleri2ccl run project.ccl --events events --window Totals --format csv\n"
                "  aleri2ccl run model.xml --events Orders=export.csv --out results\n",
    .least_operands = 1,
    .most_operands = 1,
    .option_sets = OPTIONS_EVENTS | OPTIONS_RUN | OPTIONS_MIGRATION | OPTIONS_FINDINGS,
    .own_codes =
        (const char *const[]){"bad-event", "rejected", "left-out", "cannot-run", "run-stopped", NULL},
    .gives_only_own_codes = true,
    .run = run_project,
};
