// aleri2ccl: migrates Aleri Streaming Platform models (AleriML) to Event Stream Processor CCL.
//
// The library keeps no global state, and never prints or exits. Any number of jobs may run at once, each on
// its own thread. All text is UTF-8, but for paths and for inputs, which are bytes as a file has them.
// Results don't depend on the caller's locale. The structs that a caller fills in grow at their ends, so zero
// them first.
#ifndef ALERI2CCL_H
#define ALERI2CCL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define A2C_API __attribute__((visibility("default")))

// The program's exit statuses.
typedef enum A2cStatus {
    A2C_OK = 0,       // warnings included
    A2C_FINDINGS = 1, // errors; or warnings, under `strict`
    A2C_FAILED = 2,   // the job could not be done
} A2cStatus;

typedef enum A2cSeverity {
    A2C_NOTE,    // repaired
    A2C_WARNING, // rows may differ
    A2C_ERROR,   // not converted, or ESP would refuse it
} A2cSeverity;

typedef enum A2cFullJoinKeys {
    A2C_FULL_JOIN_BOTH,
    A2C_FULL_JOIN_WRITTEN,
    A2C_FULL_JOIN_LEFT
} A2cFullJoinKeys;

typedef enum A2cTarget {
    A2C_TARGET_ESP51, // ESP 5.1, up to SP04
    A2C_TARGET_HANA,  // SP09 and later, and HANA streaming analytics
} A2cTarget;

// Findings that a person has dealt with, and why.
typedef struct A2cAllowance {
    const char *findings; // "CODE" or "CODE:ELEMENT"
    const char *reason;
} A2cAllowance;

// Zeroed options are the defaults, and so is a null pointer to them. Lists end in a null, and may be null.
typedef struct A2cOptions {
    A2cTarget target;
    A2cFullJoinKeys full_join_keys;
    const char *const *rename; // "OLD=NEW": for every stream, column, variable or function of that name
    bool syntax_only;          // check: no names are looked up, and no imports read
    bool strict;               // warnings fail
    bool force;                // an output with other contents is replaced
    bool update;               // diff: a golden that differs is replaced
    const char *const *allow;  // "CODE" or "CODE:ELEMENT": findings that a person has dealt with
    const char *encoding;      // of inputs that don't declare one; null for UTF-8
    // Like `allow`, with reasons. Of several that match a finding, the last gives its reason.
    const A2cAllowance *allowances;
    size_t allowance_count;
    // Each has a path and bytes, and stands in for the file of that very path: an input, its overrides, an
    // import, events or checks. Folders and calendars are always read from the disk.
    const struct A2cInput *files;
    size_t file_count;
} A2cOptions;

// With `bytes`, `path` only names the input in diagnostics. Without, it is read; "-" is standard input.
typedef struct A2cInput {
    const char *path;
    const char *bytes;
    size_t length;
    // A model's hand-written statements. Null stands for NAME.overrides.ccl beside a model that is read from
    // a file, if it is there.
    const struct A2cInput *overrides;
} A2cInput;

typedef struct A2cDiagnostic {
    A2cSeverity severity;
    const char *code;
    const char *message;
    const char *help;        // what to do
    const char *element;     // what it is about, or null
    const char *reason;      // why it is allowed, if it is and one was given; else null
    const char *path;        // or null
    unsigned line, column;   // from 1; 0 where it has no place. Columns count characters.
    const char *excerpt;     // the source line, or the part of a long one, with secrets hidden; or null
    unsigned excerpt_column; // the place within that
    // The other side of a difference, or null. Of its fields only the message, the place and the excerpt
    // count.
    const struct A2cDiagnostic *related;
} A2cDiagnostic;

// What a job gave. It owns all that its functions return.
typedef struct A2cResult A2cResult;

A2C_API A2cStatus a2c_result_status(const A2cResult *result);

// In source order, without the allowed ones.
A2C_API const A2cDiagnostic *a2c_result_diagnostics(const A2cResult *result, size_t *count);

// The findings that the options allow, in source order. They don't count in the status.
A2C_API const A2cDiagnostic *a2c_result_allowed(const A2cResult *result, size_t *count);

// Whether "CODE" or "CODE:ELEMENT" stands for a finding. `element` may be null.
A2C_API bool a2c_allows(const char *findings, const char *code, const char *element);

// Ends in a NUL, which `length` does not count. Empty after A2C_FAILED.
A2C_API const char *a2c_result_text(const A2cResult *result, size_t *length);

A2C_API void a2c_result_free(A2cResult *result);

// Converts a model. The result's text is the CCL, which is also written to `output` unless that is null.
// With errors it holds all that could be converted, and a TODO line for each gap.
A2C_API A2cResult *a2c_convert(const A2cInput *model, const char *output, const A2cOptions *options);

// Checks a CCL project against ESP's rules, or a model and its conversion. An input is a model if its first
// character is '<'. The result has no text.
A2C_API A2cResult *a2c_check(const A2cInput *input, const A2cOptions *options);

// Whether a path ends in ".overrides.ccl". Such a file is never written.
A2C_API bool a2c_is_overrides_path(const char *path);

// Compares the structure of two projects, each a model or CCL. Each difference is an error with the code
// "difference", placed in `input`, and `related` to a place in `golden`. With the option `update`, `input`
// must be a model, and its CCL is written to a golden that differs or is missing. The result has no text.
A2C_API A2cResult *a2c_diff(const A2cInput *input, const A2cInput *golden, const A2cOptions *options);

typedef enum A2cRowFormat { A2C_ROWS_TABLE, A2C_ROWS_CSV } A2cRowFormat;

// What to run a project on, and what to show. Lists end in a null, and may be null.
typedef struct A2cRun {
    const char *const *events;    // files, folders, "NAME=FILE" or "-"
    const char *date_format;      // of the events' instants, for strptime; null for 2010-05-04T12:00:01
    const char *const *calendars; // "NAME=FILE" or "FILE"
    uint64_t seed;
    const char *window; // the one element to show; null for all
    const char *query;  // or a query, whose rows are shown
    const char *folder; // gets a NAME.csv for each element, in place of the result's text
    A2cRowFormat format;
    // These are optional, and get `data`. They are called one at a time, but perhaps on another thread.
    // The first gets the findings made before any event is read; the result starts with the same ones.
    void (*on_start)(const A2cDiagnostic *diagnostics, size_t count, void *data);
    void (*on_progress)(double part, void *data);
    void (*on_print)(const char *text, void *data); // SPLASH's print()
    void *data;
} A2cRun;

// Runs a model, as it is read, or a CCL project. The result's text has the final rows. `request` may be null.
A2C_API A2cResult *a2c_run(const A2cInput *input, const A2cRun *request, const A2cOptions *options);

// Works out an expression, or runs a script of queries and other statements. The result's text has a line for
// each row, with a tab between its values.
A2C_API A2cResult *a2c_eval(const A2cInput *input, const A2cOptions *options);

// What to validate a project on. Zeroed, it gives the defaults. Lists end in a null, and may be null.
typedef struct A2cValidation {
    const char *const *events; // as in A2cRun, like the next three; null to have events generated
    const char *date_format;
    const char *const *calendars;
    uint64_t seed;
    unsigned generate;         // how many events; 0 for 20,000
    const double *tolerance;   // of floats, relative or absolute; null for 1e-9
    const char *checks;        // a file of queries
    const char *expect;        // a folder of NAME.csv from a real server
    const char *const *ignore; // "COLUMN" or "ELEMENT.COLUMN": not compared with those files
    const char *folder;        // gets counterexample.csv, if rows differ
    bool show_values;          // findings and the verdict may quote recorded data
    bool notes_remarks;        // what was not covered and what is assumed also become notes
} A2cValidation;

// Runs a model beside a CCL project, or beside its own conversion if `ccl` is null, and compares them after
// every event. The result's text is the verdict. `request` may be null.
A2C_API A2cResult *a2c_validate(const A2cInput *model, const A2cInput *ccl, const A2cValidation *request,
                                const A2cOptions *options);

// A report on any number of models: how each converts, what validation finds, and what that rests on.
typedef struct A2cReport A2cReport;
typedef enum A2cReportFormat { A2C_REPORT_HTML, A2C_REPORT_JSON } A2cReportFormat;

A2C_API A2cReport *a2c_report_new(const char *title, A2cReportFormat format);

// Converts, checks and validates one model, with the arguments of a2c_validate. For HTML it runs Graphviz's
// `dot`, if the PATH has it. The result has the findings, and no text. This leaves the report as it is, so
// any number of threads may call it at once; the functions below are for one thread at a time.
A2C_API A2cResult *a2c_report_assess(const A2cReport *report, const A2cInput *model, const A2cInput *ccl,
                                     const A2cValidation *request, const A2cOptions *options);

// Adds what a2c_report_assess gave for this report. The caller still frees it.
A2C_API void a2c_report_add(A2cReport *report, const A2cResult *assessed);

// Lists a file that turned out to be no model.
A2C_API void a2c_report_pass_over(A2cReport *report, const char *path);

// Records a further file that the results rest on, such as the one that the options came from.
A2C_API void a2c_report_add_file(A2cReport *report, const char *path);

// Adds a finding that belongs to no model, such as one about that file, and makes the report's status at
// least `status`. Its code must be one that a2c_code_info gives.
A2C_API void a2c_report_add_finding(A2cReport *report, const A2cDiagnostic *finding, A2cStatus status);

// Ends the report, and frees it. The result's text is also written to `output` unless that is null. An
// earlier report there is replaced; any other file, only with `force`. The status is that of the writing
// alone.
A2C_API A2cResult *a2c_report_write(A2cReport *report, const char *output, bool force);

// For a report that is not to be written.
A2C_API void a2c_report_free(A2cReport *report);

typedef struct A2cCodeInfo {
    const char *code;
    A2cSeverity severity;
    const char *explanation;
    const char *help;
} A2cCodeInfo;

// Describes the diagnostic codes, from index 0 until it returns false.
A2C_API bool a2c_code_info(size_t index, A2cCodeInfo *info);

A2C_API const char *a2c_version(void);

#ifdef __cplusplus
}
#endif

#endif
