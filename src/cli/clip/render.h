/* Runs all of a task's stretches, from its reader to its writer. */
#ifndef CLI_CLIP_RENDER_H
#define CLI_CLIP_RENDER_H

#include "cli/clip/task.h"

/* `session` may be NULL if no frame is missing. */
bool render_task(task *task, fsy_session *session, progress *progress, GError **error);

#endif
