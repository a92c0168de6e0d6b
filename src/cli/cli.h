// What the commands share.
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "aleri2ccl.h"
#include "base/array.h"
#include "cli/reporter.h"

#include <glib.h>
#include <stdio.h>

// The options that several commands take come in sets.
typedef enum OptionSet {
    OPTIONS_FINDINGS = 1 << 0,  // how findings count, and how inputs are read
    OPTIONS_MIGRATION = 1 << 1, // how a model is converted
    OPTIONS_OUTPUT = 1 << 2,
    OPTIONS_FOLDERS = 1 << 3,
    OPTIONS_CHECK = 1 << 4,
    OPTIONS_REPORT = 1 << 5, // the format of the findings
    OPTIONS_DIFF = 1 << 6,
    OPTIONS_EVENTS = 1 << 7, // what a project is run on
    OPTIONS_RUN = 1 << 8,
    OPTIONS_EVAL = 1 << 9,
    OPTIONS_VALIDATE = 1 << 10,
    OPTIONS_PAGE =
        1 << 11, // of `report`, which must not take the output that a settings file gives `convert`
} OptionSet;

// A command line, parsed, on top of the settings of its first operand.
typedef struct Invocation {
    A2cOptions options;
    A2cRun run;
    A2cValidation validation; // but for what it shares with `run`
    const char *output, *script;
    ReportFormat format;
    A2cReportFormat report_format;
    bool is_quiet;
    unsigned jobs;   // 0 for one on each core
    char **operands; // ends in a null
    unsigned operand_count;
    Reporter *reporter; // opened before the command runs, and closed after it
    Settings *settings; // gives the options of each further input
} Invocation;

typedef struct Command {
    const char *name;
    const char *operands; // for the usage line
    const char *summary;
    const char *examples;
    unsigned least_operands, most_operands;
    unsigned option_sets;
    const char *const *own_codes; // those that no other command gives, and a null; may be null
    bool gives_only_own_codes;
    A2cStatus (*run)(const Invocation *invocation);
} Command;

extern const Command convert_command, check_command, diff_command, eval_command, run_command,
    validate_command, report_command, explain_command;

// main.c: whether the command can give findings with this code.
bool command_can_give(const Command *command, const char *code);

// command.c: parses the arguments after the program's name, and runs the command.
A2cStatus command_run(const Command *command, int argc, char **argv);

// usage.c
A2cStatus usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

// console.c
void print_diagnostics(const A2cDiagnostic *diagnostics, size_t count);

// To standard output; finish_output reports a failure.
void print_result(const char *text, size_t length);

bool shows_progress(const Invocation *invocation);

// Prints the result's text, if asked; reports it as that of `path`; frees it; and returns its status.
A2cStatus conclude(const Invocation *invocation, const char *path, A2cResult *result, bool prints_text);

// Turns a failure to write the standard output into the status for that.
A2cStatus finish_output(A2cStatus status);

#endif
