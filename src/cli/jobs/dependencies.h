/* How jobs hang together through their files. */
#ifndef CLI_JOBS_DEPENDENCIES_H
#define CLI_JOBS_DEPENDENCIES_H

#include "cli/jobs/steps.h"

/* Whether `job` reads or writes a file that `earlier` writes. A clip is taken to touch them all. */
bool dependencies_builds_on(const job *job, const struct job *earlier);

/* Sorts jobs into families: those that touch a file which one of them writes. A shard takes whole
 * families, so that it needs nothing from another. */
typedef struct dependencies dependencies;

dependencies *dependencies_new(void);
void dependencies_add(dependencies *dependencies, const job *job);

/* Frees them. Gives an int for each job: its family, numbered in order of first sight. */
GArray *dependencies_finish(dependencies *dependencies, int *family_count);

#endif
