// One model's part of a report.
#ifndef API_ASSESS_H
#define API_ASSESS_H

#include "api/job.h"

#include <jansson.h>

struct Assessment {
    Job *validation; // owns the text of its findings, which the assessing job lists among its own
    json_t *facts;
    json_t *view; // for a page; else null
};

// Converts, checks and validates. The result has an assessment, without a view.
Job *assess(const A2cInput *model, const A2cInput *ccl, const A2cValidation *request,
            const A2cOptions *options);

#endif
