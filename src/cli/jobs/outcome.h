/* Tells the user, or a pipeline, how each job went. */
#ifndef CLI_JOBS_OUTCOME_H
#define CLI_JOBS_OUTCOME_H

#include "cli/jobs/steps.h"

typedef enum outcome {
    OUTCOME_DONE,
    OUTCOME_CHECKED,
    OUTCOME_SKIPPED,
    OUTCOME_FAILED,
    OUTCOME_CANCELLED,
    OUTCOME_COUNT
} outcome;

/* `batch_name` is NULL for the command line. */
outcome outcome_report(const job *job, const char *batch_name);

/* A line such as "3 done, 1 failed", unless one plain job has spoken for itself. */
void outcome_summarise(const int counts[OUTCOME_COUNT], const char *batch_name);

#endif
