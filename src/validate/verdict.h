// What a validation found, as data. All of it lies in the validation's context.
#ifndef VALIDATE_VERDICT_H
#define VALIDATE_VERDICT_H

#include "base/context.h"

typedef enum Judgement {
    JUDGED_NOT_RUN,
    JUDGED_EQUAL,
    JUDGED_ALLOWED, // equal, but for allowed findings
    JUDGED_STRICT,  // no rows differ, but a warning fails the run
    JUDGED_UNVERIFIED,
    JUDGED_DIFFERENT,
} Judgement;

typedef enum RemarkKind { REMARK_UNCOVERED, REMARK_ASSUMPTION } RemarkKind;

// What qualifies a verdict without changing it.
typedef struct Remark {
    RemarkKind kind;
    Pos pos;
    const Name *subject;
    const char *text;
} Remark;

typedef struct ElementVerdict {
    const char *name, *state;
    uint64_t change_count;
    const char *totals; // null where values may not be shown
    bool matches_dump;
} ElementVerdict;

// Kept only where values may be shown.
typedef struct ShownDifference {
    const char *element;
    const char *rows;   // the two, as a table
    const char *events; // the first of those that bring it about, as tagged CSV
    uint32_t event_count, omitted_count;
} ShownDifference;

// Only the remarks are filled in if nothing was run.
typedef struct Verdict {
    Judgement judgement;
    bool is_recorded, shows_values;
    uint64_t event_count, rejected_count, seed;
    uint32_t probe_count, covered_count; // conditions, branches and patterns; and those seen in full
    ARRAY(ElementVerdict) elements;
    ARRAY(ShownDifference) differences;
    const char *evidence; // text: the rows that differ from dumps, and the results of checks
    ARRAY(Remark) remarks;
} Verdict;

// verdict_text.c
void verdict_append(GString *out, Context *context, const Verdict *verdict, const char *model_path,
                    const char *ccl_path);

#endif
