// What the commands share.
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "aleri2ccl.h"

#include <glib.h>
#include <stdio.h>

// The options that several commands take come in sets.
typedef enum OptionSet {
    OPTIONS_FINDINGS = 1 << 0,  // how findings count, and how inputs are read
    OPTIONS_MIGRATION = 1 << 1, // how a model is converted
    OPTIONS_OUTPUT = 1 << 2,
    OPTIONS_FOLDERS = 1 << 3,
    OPTIONS_CHECK = 1 << 4,
} OptionSet;

// A command line, parsed.
typedef struct Invocation {
    A2cOptions options;
    char *output;
    unsigned jobs;   // 0 for one on each core
    char **operands; // ends in a null
    unsigned operand_count;
} Invocation;

typedef struct Command {
    const char *name;
    const char *operands; // for the usage line
    const char *summary;
    const char *examples;
    unsigned least_operands, most_operands;
    unsigned option_sets;
    A2cStatus (*run)(const Invocation *invocation);
} Command;

extern const Command convert_command, check_command, explain_command;

// options.c: parses the arguments after the program's name, and runs the command.
A2cStatus command_run(const Command *command, int argc, char **argv);

// console.c
A2cStatus usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
void print_diagnostic(const A2cDiagnostic *diagnostic);
void print_diagnostics(const A2cResult *result);

// An error about a path, with the code's own advice.
void print_error(const char *code, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Whether it is one that understands escape sequences.
bool is_terminal(FILE *stream);

// Prints the result's diagnostics and, if asked, its text; frees it; and returns its status.
A2cStatus conclude(A2cResult *result, bool prints_text);

// Turns a failure to write the standard output into the status for that.
A2cStatus finish_output(A2cStatus status);

#endif
