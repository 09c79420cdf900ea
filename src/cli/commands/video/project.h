#ifndef CLI_COMMANDS_VIDEO_PROJECT_H
#define CLI_COMMANDS_VIDEO_PROJECT_H

#include "cli/clip/task.h"

/* Adds the tasks of .ebs files: one an interval, or with -output one for all that belong together.
 * `flags` holds the settings that a project's own then scale. */
bool projects_add_tasks(char **paths, const clip_request *flags, GPtrArray *tasks, GError **error);

/* Names the project, and the places that it names. Its faults are left for the run to tell. */
void project_describe(const char *path, const clip_request *flags, clip_job *job);

#endif
