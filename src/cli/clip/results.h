/* A render in progress, and where its frames go: to files, a movie, the passes and the watch. */
#ifndef CLI_CLIP_RESULTS_H
#define CLI_CLIP_RESULTS_H

#include "cli/clip/input/reader.h"
#include "cli/clip/output/writer.h"
#include "cli/clip/scratch.h"
#include "cli/clip/task.h"

typedef struct render {
    callback_context context;
    task *task;
    fsy_session *session;
    progress *progress;
    writer *writer;
    fsy_video video;
    bool keeps_movie_frames; /* as files, for -resume */

    const planned_stretch *planned;
    bool is_draft;
    scratch *scratch;
    checkpoint reached; /* in the stretch */
    int steps_left;     /* of those that the progress expects of the stretch */
} render;

/* Takes the pictures of the latest frame of `source`. A failure goes to `context.error`. */
bool render_write_result(render *self, fsy_render *source, const fsy_frame *frame);

/* The writer's callback for a file that it has written. `user` is the task. */
bool render_pass_on_file(void *user, const outgoing *file, GError **error);

#endif
