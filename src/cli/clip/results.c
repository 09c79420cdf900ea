#include "cli/clip/results.h"

#include "cli/common/cancel.h"

#define DRAFT_FINGERPRINT 0

static bool route_to_movie(render *self, outgoing *result, GError **error)
{
    movie_writer *movie = self->task->movie_writer;
    result->is_handed_on = movie_writer_expect(movie, result->frame);
    if (!result->is_handed_on)
        return true;
    if (!self->keeps_movie_frames)
        result->path = NULL;
    return movie_writer_has_room(movie, result->frame) ||
           (writer_flush(self->writer, error) &&
            movie_writer_wait_for_room(movie, result->frame, error));
}

bool render_pass_on_file(void *user, const outgoing *file, GError **error)
{
    const task *task = user;
    if (!task->request.interim_name)
        watch_note_written(task->request.watch, file->frame,
                           file->fingerprint == DRAFT_FINGERPRINT);
    return !task->movie_writer || file->fingerprint == DRAFT_FINGERPRINT ||
           movie_writer_add(task->movie_writer, file->frame,
                            file->is_handed_on ? &file->image : NULL, &file->tags, error);
}

bool render_write_result(render *self, fsy_render *source, const fsy_frame *frame)
{
    task *task = self->task;
    GError **error = &self->context.error;
    self->reached.result_count++;
    int index = frame->number - task->clip->wanted.first;
    if (!range_has(self->planned->missing, frame->number) || task->is_done[index])
        return true;

    g_autofree char *path = task_output_path(task, frame->number);
    outgoing result = {frame->number, path, task->fingerprints[index]};
    if (self->is_draft)
        result.fingerprint = DRAFT_FINGERPRINT;
    else if (task->movie_writer && !route_to_movie(self, &result, error))
        return false;
    fsy_request mask = {FSY_INPUT_MASK, frame->number,
                        .step = self->planned->stretch.end < self->planned->stretch.key ? -1 : 1};
    if (task->request.cutout && !self->video.read(self->video.user, &mask, &result.matte))
        return false;
    result.image = fsy_render_take(source, &frame->image);
    if (!writer_put(self->writer, &result, error))
        return false;
    if (self->is_draft)
        return true;
    if (!passes_put(&task->passes, task->clip, source, frame, result.fingerprint, error))
        return false;
    task->is_done[index] = true;
    if (task->request.doubtful && frame->doubt > FSY_DOUBTFUL)
        g_array_append_val(task->request.doubtful, frame->number);
    progress_count_frame(self->progress, frame);
    progress_show(self->progress);
    return (!task->movie_writer || movie_writer_check(task->movie_writer, error)) &&
           cancel_check(error);
}
