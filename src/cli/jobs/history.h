/* What the jobs of a batch or a sequence have read and written so far. With it the rule of
 * cli/common/overwrite.h holds across jobs: none replaces an input of an earlier one. A file that
 * an earlier line has made is the batch's own, to replace or to work on in place. */
#ifndef CLI_JOBS_HISTORY_H
#define CLI_JOBS_HISTORY_H

#include "cli/jobs/steps.h"

typedef struct history history;

history *history_new(void);
void history_free(history *history);

/* Fails a live job that would replace an input, and then remembers the job's files. */
void history_admit(history *history, job *job);

#endif
