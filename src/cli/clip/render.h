/* Runs a task's stretches, serving the engine's callbacks from the reader, writer and scratch. */
#ifndef CLI_CLIP_RENDER_H
#define CLI_CLIP_RENDER_H

#include "cli/clip/task.h"

/* `session` may be NULL if no frame is missing. */
bool render_task(task *task, fsy_session *session, progress *progress, GError **error);

#endif
