#include "cli/options.h"

#include "cli/usage.h"

#define FIELD(member) offsetof(Invocation, member)

static const Option table[] = {
    {OPTIONS_OUTPUT, "output", OPTION_PATH, FIELD(output), "PATH", "Write here, not to standard output",
     .letter = 'o'},
    {OPTIONS_OUTPUT, "force", OPTION_FLAG, FIELD(options.force), NULL,
     "Replace a file that has other contents"},
    {OPTIONS_CHECK, "syntax-only", OPTION_FLAG, FIELD(options.syntax_only), NULL,
     "Only parse: look up no names"},
    {OPTIONS_DIFF, "update", OPTION_FLAG, FIELD(options.update), NULL,
     "Write the goldens that differ or are missing"},
    {OPTIONS_MIGRATION, "target", OPTION_CHOICE, FIELD(options.target), "esp51|hana",
     "ESP 5.1 up to SP04 (the default), or SP09 and later"},
    {OPTIONS_MIGRATION, "rename", OPTION_LIST, FIELD(options.rename), "OLD=NEW",
     "Change a name everywhere; may be repeated"},
    {OPTIONS_MIGRATION, "full-join-keys", OPTION_CHOICE, FIELD(options.full_join_keys), "both|written|left",
     "Where a full outer join takes its key from (default: both)"},
    {OPTIONS_FINDINGS, "strict", OPTION_FLAG, FIELD(options.strict), NULL, "Fail on warnings too"},
    {OPTIONS_FINDINGS, "quiet", OPTION_FLAG, FIELD(is_quiet), NULL,
     "Say nothing of what passes, and show no notes or progress", .letter = 'q'},
    {OPTIONS_FINDINGS, "allow", OPTION_LIST, FIELD(options.allow), "CODE[:ELEMENT]",
     "Accept a finding that has been dealt with; may be repeated"},
    {OPTIONS_FINDINGS, "encoding", OPTION_TEXT, FIELD(options.encoding), "NAME",
     "The encoding of inputs that declare none (default: UTF-8)"},
    {OPTIONS_REPORT, "format", OPTION_CHOICE, FIELD(format), "text|json|sarif|junit|github",
     "How to give the findings (default: text)"},
    {OPTIONS_FOLDERS, "jobs", OPTION_COUNT, FIELD(jobs), "N",
     "How many files of a folder to work on at once (default: one on each core)", .letter = 'j',
     .most = 1024},
    {OPTIONS_EVAL, "file", OPTION_PATH, FIELD(script), "SCRIPT", "Run this script; - is standard input"},
    {OPTIONS_EVENTS, "events", OPTION_PATHS, FIELD(run.events), "PATH...",
     "Event files, folders of them, NAME=FILE, or - for standard input"},
    {OPTIONS_EVENTS, "date-format", OPTION_TEXT, FIELD(run.date_format), "FORMAT",
     "How the events write instants, such as '%d/%m/%Y %H:%M:%S'"},
    {OPTIONS_EVENTS, "seed", OPTION_NUMBER, FIELD(run.seed), "N", "Decides all that is random (default: 0)"},
    {OPTIONS_EVENTS, "calendar", OPTION_LIST, FIELD(run.calendars), "[NAME=]FILE",
     "A business calendar; may be repeated"},
    {OPTIONS_RUN, "window", OPTION_TEXT, FIELD(run.window), "NAME", "Show only this window or stream"},
    {OPTIONS_RUN, "query", OPTION_TEXT, FIELD(run.query), "QUERY",
     "Show the rows of this query over the final ones"},
    {OPTIONS_RUN, "out", OPTION_PATH, FIELD(run.folder), "DIR", "Write NAME.csv here for every element"},
    {OPTIONS_RUN, "format", OPTION_CHOICE, FIELD(run.format), "table|csv",
     "How to show the rows (default: table)"},
    {OPTIONS_VALIDATE, "generate", OPTION_COUNT, FIELD(validation.generate), "N",
     "How many events to make up, if none are given (default: 20000)", .most = 1000000000},
    {OPTIONS_VALIDATE, "tolerance", OPTION_REAL, FIELD(validation.tolerance), "X",
     "How far floats may differ, relatively or absolutely (default: 1e-9)"},
    {OPTIONS_VALIDATE, "checks", OPTION_PATH, FIELD(validation.checks), "FILE",
     "Queries that must give the same result on both sides"},
    {OPTIONS_VALIDATE, "expect", OPTION_PATH, FIELD(validation.expect), "DIR",
     "Compare the final rows with a real server's, in NAME.csv"},
    {OPTIONS_VALIDATE, "ignore", OPTION_LIST, FIELD(validation.ignore), "[ELEMENT.]COLUMN",
     "Leave a column out of that comparison; may be repeated"},
    {OPTIONS_VALIDATE, "out", OPTION_PATH, FIELD(validation.folder), "DIR",
     "Save the events that show a difference here, as counterexample.csv"},
    {OPTIONS_VALIDATE, "show-values", OPTION_FLAG, FIELD(validation.show_values), NULL,
     "Let reports and the machine formats quote recorded data"},
    {OPTIONS_PAGE, "output", OPTION_PATH, FIELD(output), "FILE", "Write here, not to standard output",
     .letter = 'o'},
    {OPTIONS_PAGE, "force", OPTION_FLAG, FIELD(options.force), NULL,
     "Replace a file that is not an earlier report"},
    {OPTIONS_PAGE, "format", OPTION_CHOICE, FIELD(report_format), "html|json",
     "A page (the default), or the same facts as JSON"},
};

const Option *option_at(size_t index)
{
    return index < G_N_ELEMENTS(table) ? &table[index] : NULL;
}

const Option *option_find(const char *name, unsigned sets)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (table[i].set & sets && strcmp(table[i].name, name) == 0)
            return &table[i];
    return NULL;
}

static const char *choose(Arena *arena, const char *argument, const char *value, unsigned *choice)
{
    g_auto(GStrv) choices = g_strsplit(argument, "|", 0);
    for (*choice = 0; choices[*choice]; ++*choice)
        if (strcmp(value, choices[*choice]) == 0)
            return NULL;
    g_autofree char *list = g_strjoinv(", ", choices);
    return arena_format(arena, "takes one of %s, not '%s'", list, value);
}

const char *option_choice_meant(Arena *arena, const Option *option, const char *value)
{
    if (option->kind != OPTION_CHOICE)
        return NULL;
    g_auto(GStrv) choices = g_strsplit(option->argument, "|", 0);
    const char *meant = word_meant(value, (const char *const *)choices);
    return meant ? arena_format(arena, "%s", meant) : NULL;
}

const char *option_name_meant(const char *name, unsigned sets)
{
    const char *names[G_N_ELEMENTS(table) + 2] = {"help"};
    for (size_t i = 0, count = 1; i < G_N_ELEMENTS(table); i++)
        if (table[i].set & sets)
            names[count++] = table[i].name;
    return word_meant(name, names);
}

// The list is copied, as the invocations for several files may share it.
static const char *const *extended(Arena *arena, const char *const *list, const char *value)
{
    const size_t count = list ? g_strv_length((char **)list) : 0;
    const char **longer = arena_alloc(arena, (count + 2) * sizeof *longer);
    for (size_t i = 0; i < count; i++)
        longer[i] = list[i];
    longer[count] = value;
    longer[count + 1] = NULL;
    return longer;
}

static const char *read_real(Arena *arena, const char *value, const double **field)
{
    char *end;
    *field = CLONE(arena, double, &(double){g_ascii_strtod(value, &end)});
    return *end || end == value ? arena_format(arena, "takes a number such as 1e-6, not '%s'", value) : NULL;
}

const char *option_assign(Arena *arena, const Option *option, const char *value, Invocation *invocation)
{
    void *field = (char *)invocation + option->field;
    const char *fault = NULL;
    unsigned choice;
    guint64 count;
    switch (option->kind) {
    case OPTION_FLAG: {
        g_autofree char *lower = g_ascii_strdown(value, -1);
        fault = choose(arena, "true|false", lower, &choice);
        *(bool *)field = choice == 0;
        break;
    }
    case OPTION_CHOICE:
        if (!(fault = choose(arena, option->argument, value, &choice)))
            memcpy(field, &choice, sizeof choice);
        break;
    case OPTION_COUNT:
        if (g_ascii_string_to_unsigned(value, 10, 1, option->most, &count, NULL))
            *(unsigned *)field = (unsigned)count;
        else
            fault = arena_format(arena, "takes a number from 1 to %u, not '%s'", option->most, value);
        break;
    case OPTION_NUMBER:
        if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, field, NULL))
            fault = arena_format(arena, "takes a whole number from 0, not '%s'", value);
        break;
    case OPTION_REAL: fault = read_real(arena, value, field); break;
    case OPTION_TEXT:
    case OPTION_PATH: *(const char **)field = value; break;
    case OPTION_LIST:
    case OPTION_PATHS:
        *(const char *const **)field = extended(arena, *(const char *const **)field, value);
        break;
    }
    return fault;
}
