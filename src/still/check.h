/* Reads and checks what a caller passes to fsy_synthesize(). */
#ifndef STILL_CHECK_H
#define STILL_CHECK_H

#include "still/masks.h"

/* Free `checked` after a failure too. */
fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked);
void checked_job_free(checked_job *checked);

fsy_status check_params(const fsy_params *given, fsy_params *params);

#endif
