// What a report says, as the JSON that docs/report.md describes. The page is made from this alone.
#ifndef ASSESSMENT_FACTS_H
#define ASSESSMENT_FACTS_H

#include "aleri2ccl.h"
#include "assessment/outline.h"
#include "report/json_text.h"
#include "validate/verdict.h"

// How an element or a model converted, from best to worst.
typedef enum Grade {
    GRADE_CLEAN,
    GRADE_REPAIRED,
    GRADE_ALLOWED,
    GRADE_WARNING,
    GRADE_ERROR,
    GRADE_FAILED,
    GRADE_COUNT
} Grade;

const char *grade_name(Grade grade);

// An object with a zero for each grade up to `worst`.
json_t *grade_counts_new(Grade worst);

typedef struct Finding {
    const A2cDiagnostic *diagnostic;
    bool is_allowed;
    bool is_of_validation; // and so says nothing of how its element converted
} Finding;

// All that was learnt of one model.
typedef struct Survey {
    const char *path, *ccl_path; // the second is null for a model's own conversion
    const char *conversion_sha256;
    A2cStatus status;
    const Outline *outline; // null if the model could not be read, like the next
    const NameMap *spellings;
    ARRAY(Finding) findings;
    const Verdict *verdict;
    Context *contexts[2]; // the conversion's and the verdict's
    const A2cOptions *options;
    const A2cValidation *request; // with its defaults
} Survey;

// facts.c
json_t *model_facts(const Survey *survey);

// verdict_facts.c
const char *judgement_name(Judgement judgement);
json_t *verdict_facts(const Survey *survey);
json_t *element_verdict_facts(const ElementVerdict *element);
json_t *remark_facts(const Survey *survey, RemarkKind kind);

// record.c
json_t *record_facts(const Survey *survey);
void record_add_files(json_t *files, const Context *context);

#endif
