// One validation of a project against its model: what is asked, and what has been found so far.
#ifndef VALIDATE_VALIDATION_H
#define VALIDATE_VALIDATION_H

#include "events/source.h"
#include "ir/sql.h"
#include "validate/shrink.h"
#include "validate/verdict.h"

typedef struct Request {
    const char *const *events; // null to have them generated
    uint64_t generated_count;
    EventOptions reading; // without a consumer
    const char *checks, *dumps, *folder;
    const char *const *ignored; // "[ELEMENT.]COLUMN", of the dumps
    bool shows_values;
} Request;

typedef struct Validation {
    Context *context;
    Request request;
    Setup setup;
    Queries checks;
    Trial *trial;        // the full one
    Script script;       // its first events
    bool bounds_numbers; // those that are generated
    Verdict verdict;
    GString *evidence;   // becomes the verdict's
    GHashTable *assumed; // the findings that have become remarks
} Validation;

// remark.c
void remark(Validation *validation, RemarkKind kind, Pos pos, const Name *subject, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

// feed.c: runs the full trial. False after a fatal finding.
bool validation_run(Validation *validation);

// Makes the script hold the first `count` events, if they can be had again.
bool validation_recall(Validation *validation, uint64_t count);

// difference.c: reports each element that differed, with the fewest events that show it.
void report_differences(Validation *validation);

// coverage.c: reports what the trial gives no evidence for, and remarks on what it did not reach.
void report_coverage(Validation *validation);

// Allowing a difference does not vouch for what lies below it. The allowed findings must be marked.
void report_unjudged(const Validation *validation);
bool is_difference(const Diagnostic *finding);

// dumps.c: the first is for before the trial, and is false after a fatal finding.
bool dumps_are_usable(Validation *validation);
void compare_dumps(Validation *validation);

// checks.c: likewise, and false after any error.
bool read_checks(Validation *validation);
void run_checks(Validation *validation);

// verdict.c: the findings must still be in the context, with the allowed ones marked.
void reach_verdict(Validation *validation, bool is_strict);

#endif
