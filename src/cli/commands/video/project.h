#ifndef CLI_COMMANDS_VIDEO_PROJECT_H
#define CLI_COMMANDS_VIDEO_PROJECT_H

#include "cli/clip/task.h"

/* Adds the tasks of an .ebs file: one an interval, or with -output one for them all.
 * `flags` holds the settings that the project's own then scale. */
bool project_add_tasks(const char *path, const clip_request *flags, GPtrArray *tasks,
                       GError **error);

/* Names the project, and the places that it names. Its faults are left for the run to tell. */
void project_describe(const char *path, const clip_request *flags, clip_job *job);

#endif
