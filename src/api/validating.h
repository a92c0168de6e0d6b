// Validation as a step of another job.
#ifndef API_VALIDATING_H
#define API_VALIDATING_H

#include "api/job.h"
#include "validate/verdict.h"

// With the number of events and the tolerance filled in, where they apply. `request` may be null.
A2cValidation validation_with_defaults(const A2cValidation *request);

// Reports a fault in a request that has its defaults.
void validation_check_request(Job *job, const A2cValidation *asked);

// All that a2c_validate does between starting its job and finishing it.
Verdict job_validate(Job *job, const A2cInput *model, const A2cInput *ccl, const A2cValidation *request);

#endif
