/* Runs the jobs of image and clip commands: one from the command line, or thousands from a batch.
 *
 * A feeder thread plans jobs and starts to decode their inputs, the calling thread renders them,
 * and a pool encodes the results. Jobs are written and reported in the order given.
 */
#ifndef CLI_JOBS_PIPELINE_H
#define CLI_JOBS_PIPELINE_H

#include "cli/jobs/stream.h"

/* Each line's flags start from `defaults`. Failures are reported as they happen, and give false. */
bool pipeline_run(const job_source *source, const common_settings *defaults);

#endif
