// Findings. Every stage reports to the context and goes on, so that one run shows every problem.
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include "base/context.h"

typedef enum DiagnosticCode {
#define DIAGNOSTIC(id, code, gravity, help, explanation) DIAG_##id,
#include "base/diagnostics.def"
#undef DIAGNOSTIC
    DIAGNOSTIC_COUNT
} DiagnosticCode;

typedef enum Gravity {
    GRAVITY_NOTE,    // repaired
    GRAVITY_WARNING, // rows may differ
    GRAVITY_ERROR,   // converted in full, but ESP would refuse it or a person must agree to it
    GRAVITY_GAP,     // an error that leaves something unconverted, even when it is allowed
    GRAVITY_FATAL,   // the job could not be done
} Gravity;

typedef struct DiagnosticInfo {
    const char *code;
    Gravity gravity;
    const char *help;
    const char *explanation;
} DiagnosticInfo;

struct Diagnostic {
    DiagnosticCode code;
    Pos pos, other_pos;  // the second is the place in the CCL, if a model is compared with that
    const char *path;    // for a finding about a file as a whole, which has no position
    uint32_t line;       // in that file, if it is one of events; else 0
    const Name *subject; // the element, store or adapter concerned, if any
    const char *message;
    const char *help; // what to do
    bool is_echo;     // of an error elsewhere: it gets a TODO line, and is not published
    bool is_allowed;
    const char *reason; // why it is allowed, if that is known
};

const DiagnosticInfo *diagnostic_info(DiagnosticCode code);

// DIAGNOSTIC_COUNT when there is no such code.
DiagnosticCode diagnostic_find(const char *code);

static inline Gravity diagnostic_gravity(const Diagnostic *diagnostic)
{
    return diagnostic_info(diagnostic->code)->gravity;
}

Diagnostic *report(Context *context, DiagnosticCode code, Pos pos, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
Diagnostic *report_file(Context *context, DiagnosticCode code, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Replaces the code's general advice by advice for this case.
void diagnostic_advise(Context *context, Diagnostic *diagnostic, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Whether a finding with this code was just made about the current subject, for those that are said once.
bool diagnostic_was_reported(const Context *context, DiagnosticCode code);

// Whether a finding of at least this gravity was made since there were `count` findings.
bool diagnostics_since(const Context *context, uint32_t count, Gravity gravity);

// Puts the findings in source order and drops repetitions.
void diagnostics_sort(Context *context);

#endif
