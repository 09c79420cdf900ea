/* What is left to do of a task: its share of the stretches, less the frames that are up to date. */
#ifndef CLI_CLIP_WORK_H
#define CLI_CLIP_WORK_H

#include "cli/clip/task.h"

/* Drops the stretches of other shards. `counter` numbers the stretches of all tasks. */
void task_keep_shard(task *task, int *counter);

/* Finds what is left to do, and adds it to the progress's totals. */
void task_find_work(task *task, progress *progress);

/* Whether all of its files are there, up to date or not. */
bool task_outputs_exist(const task *task);

/* Of the settings, under a revision of the method: see fsy_method_revision(). */
uint64_t task_fingerprint(const task *task, const char *revision);

#endif
