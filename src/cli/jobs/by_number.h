/* Shards of very long ranges, whose jobs cannot all be planned before the first one starts. */
#ifndef CLI_JOBS_BY_NUMBER_H
#define CLI_JOBS_BY_NUMBER_H

#include "cli/jobs/steps.h"

/* Whether a job can use another's output only where both have one number from -range, so that
 * the number may choose the shard. `firsts` has the first job of each line. */
bool depend_only_by_number(const GPtrArray *firsts);

#endif
