// A run's findings as one document for a program to read. Each format has a file of its own.
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "aleri2ccl.h"

#include <glib.h>

// How one input fared. Its findings may lie in other files, such as those that it imports.
typedef struct Outcome {
    const char *path; // null for the run as a whole
    A2cStatus status;
    const A2cDiagnostic *findings, *allowed;
    size_t finding_count, allowed_count;
} Outcome;

typedef struct DocumentFormat {
    void *(*start)(const char *command);
    void (*add)(void *document, const Outcome *outcome);
    // Frees the document, and returns its text, which the caller frees.
    char *(*finish)(void *document, A2cStatus status);
} DocumentFormat;

extern const DocumentFormat json_format, sarif_format, junit_format, github_format;

#endif
