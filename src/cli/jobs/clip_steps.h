/* The steps that follow job_plan() for a clip, which runs alone and does its own file work. */
#ifndef CLI_JOBS_CLIP_STEPS_H
#define CLI_JOBS_CLIP_STEPS_H

#include "cli/jobs/steps.h"

/* In a dry run, finds whether the job lacks inputs, and adds its outputs to `unmade`. */
void clip_job_start(job *job, unmade *unmade);

/* The command opens the device if it needs it. `batch_name` is NULL for the command line. */
void clip_job_run(job *job, device *device, const char *batch_name);

#endif
