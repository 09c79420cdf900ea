/* Runs a task's pieces, serving the engine's callbacks from the reader, writer and scratch. */
#include "cli/clip/input/reader.h"
#include "cli/clip/output/writer.h"
#include "cli/clip/scratch.h"
#include "cli/clip/task.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"

/* In steps. Either is some seconds of work, against a stall and a file of tens of megabytes. */
#define GPU_CHECKPOINT_INTERVAL 250
#define SOFTWARE_CHECKPOINT_INTERVAL 10

typedef struct render {
    task *task;
    fsy_session *session;
    progress *progress;
    reader *reader;
    writer *writer;
    fsy_video video;
    GError *error; /* why a callback returned false */

    const piece *piece;
    scratch *scratch;
    checkpoint reached; /* of the piece */
    int steps_left;     /* of those that the progress expects of the piece */
} render;

static input_id input_of(const fsy_request *request)
{
    switch (request->input) {
    case FSY_INPUT_KEY:
        return INPUT_KEYS;
    case FSY_INPUT_MASK:
        return INPUT_MASKS;
    case FSY_INPUT_GUIDE:
        return INPUT_GUIDES + request->guide;
    case FSY_INPUT_FLOW:
        return request->to_frame > request->frame ? INPUT_FLOW : INPUT_BACKFLOW;
    default:
        return INPUT_FRAMES;
    }
}

static bool read_input(void *user, const fsy_request *request, fsy_image *image)
{
    render *self = user;
    input_id id = input_of(request);
    if (!self->task->clip->inputs[id].footage)
        return true; /* motion was imported one way only */
    const reading *reading =
        reader_get(self->reader, id, request->frame, request->step, &self->error);
    if (reading)
        *image = reading->image;
    return reading != NULL;
}

static bool write_result(void *user, int frame, const fsy_image *image)
{
    render *self = user;
    const task *task = self->task;
    self->reached.result_count++;
    int index = frame - task->clip->wanted.first;
    if (!range_has(self->piece->missing, frame) || task->is_done[index])
        return true;

    g_autofree char *path = task_output_path(task, frame);
    outgoing result = {frame, path, task->fingerprints[index], *image};
    fsy_request mask = {FSY_INPUT_MASK, frame,
                        .step = self->piece->end < self->piece->key ? -1 : 1};
    if ((task->request.cutout && !read_input(self, &mask, &result.matte)) ||
        !writer_put(self->writer, &result, &self->error))
        return false;
    task->is_done[index] = true;
    self->progress->frames_done++;
    progress_show(self->progress);
    return (!task->movie_writer || movie_writer_check(task->movie_writer, &self->error)) &&
           cancel_check(&self->error);
}

static bool spool_blob(void *user, int frame, fsy_blob blob)
{
    render *self = user;
    return scratch_put(self->scratch, frame - self->piece->key - 1, blob, &self->error);
}

static bool fetch_blob(void *user, int frame, fsy_blob *blob)
{
    render *self = user;
    return scratch_get(self->scratch, frame - self->piece->key - 1, blob, &self->error);
}

static bool save_checkpoint(void *user, fsy_blob state)
{
    render *self = user;
    self->reached.state = state;
    return writer_flush(self->writer, &self->error) &&
           scratch_save(self->scratch, &self->reached, &self->error);
}

static bool count_step(void *user, int steps_done, int step_count)
{
    render *self = user;
    /* A checkpoint spares steps that the progress expected. */
    self->progress->step_count += step_count - steps_done + 1 - self->steps_left;
    self->steps_left = step_count - steps_done;
    self->progress->steps_done++;
    progress_show(self->progress);
    return cancel_check(&self->error);
}

fsy_video task_video(const task *task)
{
    fsy_video video = fsy_default_video();
    video.width = task->clip->width;
    video.height = task->clip->height;
    video.has_masks = task->request.masks != NULL;
    video.has_flow = task->request.flow || task->request.backflow;
    video.guide_count = task->request.guide_count;
    video.read = read_input;
    video.write = write_result;
    video.spool = spool_blob;
    video.fetch = fetch_blob;
    video.progress = count_step;
    return video;
}

/* Whether going on from the checkpoint would write every frame that is missing. */
static bool serves(const checkpoint *saved, const piece *piece)
{
    bool is_backward = piece->end < piece->key;
    gint64 first = (gint64)saved->frames.first + (is_backward ? 0 : saved->result_count);
    gint64 last = (gint64)saved->frames.last - (is_backward ? saved->result_count : 0);
    return first <= piece->missing.first && piece->missing.last <= last;
}

static fsy_status run_from(render *render, checkpoint start)
{
    fsy_stretch stretch = piece_stretch(render->piece, start.frames);
    stretch.resume = start.state;
    render->reached = start;
    return fsy_stylize_stretch(render->session, &render->video, &render->task->request.params,
                               &stretch);
}

static fsy_status run_or_resume(render *render)
{
    checkpoint saved;
    if (render->task->request.resume && scratch_load(render->scratch, &saved) &&
        serves(&saved, render->piece)) {
        report_note("going on from a checkpoint in %s",
                    say_frames(render->piece->owned.first, render->piece->owned.last).text);
        fsy_status status = run_from(render, saved);
        if (status != FSY_BAD_ARGUMENT)
            return status;
        report_note("going back to key %d: %s", render->piece->key, fsy_error_message());
    }
    scratch_forget_checkpoint(render->scratch);
    return run_from(render, (checkpoint){render->piece->missing});
}

static int checkpoint_interval(const render *render)
{
    int asked = render->task->request.checkpoint_interval;
    if (asked != NOT_GIVEN)
        return asked;
    return fsy_device(render->session)->is_software ? SOFTWARE_CHECKPOINT_INTERVAL
                                                    : GPU_CHECKPOINT_INTERVAL;
}

static bool render_piece(render *render, const piece *piece, GError **error)
{
    fsy_stretch stretch = piece_stretch(piece, piece->missing);
    render->steps_left = fsy_stretch_steps(&stretch);
    int interval = checkpoint_interval(render);
    bool is_lasting = interval > 0 && render->steps_left > interval;
    render->video.checkpoint = is_lasting ? save_checkpoint : NULL;
    render->video.checkpoint_interval = MAX(interval, 1);
    g_autoptr(scratch) scratch =
        scratch_new(task_scratch_folder(render->task), piece->fingerprint, is_lasting);
    render->piece = piece;
    render->scratch = scratch;

    fsy_status status = run_or_resume(render);
    if (render->error) {
        g_propagate_error(error, render->error);
        return false;
    }
    if (!io_check(status, error) || (is_lasting && !writer_flush(render->writer, error)))
        return false;
    scratch_forget_checkpoint(scratch);
    return true;
}

static int longest_way_back(const task *task)
{
    int longest = 0;
    for (guint i = 0; i < task->pieces->len; i++) {
        const piece *piece = &g_array_index(task->pieces, struct piece, i);
        longest =
            MAX(longest, piece->end_is_key ? piece->end - piece->key : piece->key - piece->end);
    }
    return longest;
}

static void add_kept_frames_to_movie(const task *task)
{
    range wanted = task->clip->wanted;
    for (int frame = wanted.first; frame <= wanted.last; frame++)
        if (task->is_done[frame - wanted.first])
            movie_writer_add(task->movie_writer, frame);
}

bool task_render(task *task, fsy_session *session, progress *progress, GError **error)
{
    g_autoptr(reader) reader = reader_new(task->clip, READ_TO_RENDER, longest_way_back(task));
    g_autoptr(writer) writer = writer_new(&(writer_setup){
        .format = task->destination.format,
        .threads = frames_at_once(task->shape.width, task->shape.height),
        .channels = task->shape.channels,
        .written = task->movie_writer ? movie_writer_add : NULL,
        .user = task->movie_writer,
    });
    render render = {task, session, progress, reader, writer, task_video(task)};
    render.video.user = &render;
    if (task->movie_writer)
        add_kept_frames_to_movie(task);
    for (guint i = 0; i < task->pieces->len; i++) {
        const piece *piece = &g_array_index(task->pieces, struct piece, i);
        if (range_length(piece->missing) > 0 && !render_piece(&render, piece, error))
            return false;
    }
    return writer_flush(writer, error) &&
           (!task->movie_writer || movie_writer_finish(task->movie_writer, error));
}
