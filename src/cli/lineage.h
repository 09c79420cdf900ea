/* Which job writes which file. It keeps a job in the shard of the jobs that it builds on, and
 * lets a dry run pass over an input that an earlier job would have made. */
#ifndef CLI_LINEAGE_H
#define CLI_LINEAGE_H

#include "cli/job_steps.h"

typedef struct lineage {
    GHashTable *shard_of_output; /* by real path; filled only for -shard and -dry-run */
    int next_item;
} lineage;

/* Whether the job belongs to its -shard. Start from {0}, and show it every job in order. */
bool lineage_admit(lineage *lineage, job *job);
void lineage_clear(lineage *lineage);

/* Whether `job` reads or writes a file that `earlier` writes. */
bool lineage_builds_on(const job *job, const struct job *earlier);

#endif
