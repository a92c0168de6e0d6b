// Where a command's findings go: to standard error as text, or into one document on standard output.
#ifndef CLI_REPORTER_H
#define CLI_REPORTER_H

#include "report/document.h"

typedef enum ReportFormat {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_JUNIT,
    FORMAT_GITHUB
} ReportFormat;

typedef struct Settings Settings;

// For one thread at a time. A zeroed Reporter prints text.
typedef struct Reporter {
    const DocumentFormat *format; // null for text
    void *document;
    bool is_quiet;
    A2cStatus status;     // the worst so far
    Settings *settings;   // is told of each input, if it is set
    size_t printed_count; // of the next result's findings, which its command has printed early
} Reporter;

Reporter reporter_open(ReportFormat format, const char *command);

// Reports how the input at `path` fared, and returns its status.
A2cStatus reporter_add(Reporter *reporter, const char *path, const A2cResult *result);

// A finding of the command's own, which counts as `status`.
void reporter_add_finding(Reporter *reporter, const A2cDiagnostic *finding, A2cStatus status);

// An error about a path, with the code's own advice. Returns the status that the code stands for.
A2cStatus reporter_error(Reporter *reporter, const char *code, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Prints the document, and returns the worse of `status` and all that was reported.
A2cStatus reporter_close(Reporter *reporter, A2cStatus status);

#endif
