// What a report says of all its models together.
#ifndef ASSESSMENT_SUMMARY_H
#define ASSESSMENT_SUMMARY_H

#include "assessment/facts.h"

typedef struct Summary {
    A2cStatus status;
    json_int_t model_count;
    json_t *counts, *passed_over;
    json_t *causes;                       // by their codes
    json_t *files, *options, *allowances; // sets
} Summary;

Summary summary_start(void);
void summary_finish(Summary *summary);

// Takes what model_facts gave.
void summary_add(Summary *summary, const json_t *model);

// A finding that belongs to no model.
void summary_add_finding(Summary *summary, const A2cDiagnostic *finding, A2cStatus status);

// The report's facts, but for its "models".
json_t *summary_facts(const Summary *summary);

#endif
