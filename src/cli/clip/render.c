#include "cli/clip/render.h"

#include "cli/clip/sides.h"
#include "cli/clip/stretch.h"

/* A render that ends before its first checkpoint is too short to be worth resuming. */
static void start_movie(render *self)
{
    const task *task = self->task;
    int steps = 0;
    for (guint i = 0; i < task->stretches->len; i++)
        steps += planned_steps(task_stretch(task, i));
    self->keeps_movie_frames =
        task->request.resume || task->request.watch || steps > render_checkpoint_interval(self);
    for (int frame = task->clip->wanted.first; frame <= task->clip->wanted.last; frame++) {
        if (task->is_done[frame - task->clip->wanted.first]) {
            movie_writer_expect(task->movie_writer, frame);
            movie_writer_add(task->movie_writer, frame, NULL, NULL, NULL);
        }
    }
}

/* A GPU finds the motion again sooner than the host unpacks it, so it gets no cache unasked. */
static const char *motion_path(const task *task, const fsy_session *session)
{
    const watch *watch = task->request.watch;
    bool is_unasked = watch && watch->has_own_cache;
    return is_unasked && session && !fsy_device(session)->is_software ? NULL : task->request.motion;
}

static int longest_way_back(const task *task)
{
    int longest = 0;
    for (guint i = 0; i < task->stretches->len; i++) {
        const fsy_stretch *at = &task_stretch(task, i)->stretch;
        longest = MAX(longest, is_walked_both_ways(at) ? at->end - at->key : at->key - at->end);
    }
    return MAX(longest, task->clip->look_ahead);
}

bool render_task(task *task, fsy_session *session, progress *progress, GError **error)
{
    g_autoptr(reader) reader = reader_new(task->clip, READ_TO_RENDER, longest_way_back(task));
    g_autoptr(writer) writer = writer_new(&(writer_setup){
        .format = task->destination.format,
        .threads = frames_at_once(task->shape.width, task->shape.height),
        .channels = task->shape.channels,
        .written = render_pass_on_file,
        .user = task,
        .feeds_movie = task->destination.movie != NULL,
        .tags = result_tags_for(task->clip, &task->request),
        .light = task->clip->inputs[inputs_like(task->clip)].light,
        .floats = task->clip->floats,
        .name = task->request.output,
        .rule = task->rule,
    });
    render self = {
        {reader, .motion = {motion_path(task, session)}}, task, session, progress, writer};
    render_add_callbacks(&self);
    if (task->movie_writer)
        start_movie(&self);
    watch *watch = task->request.watch;
    bool is_shown = !task->request.interim_name;
    if (is_shown)
        watch_start_task(watch, task->clip, &task->destination, task->is_done, task->request.rate);
    for (int are_drafts = 1; is_shown && are_drafts >= 0; are_drafts--)
        for (guint i = 0; i < task->clip->keys->len && !self.context.error; i++)
            if (watch_key_is_fresh(watch, task->clip, g_array_index(task->clip->keys, int, i)))
                render_around(&self, g_array_index(task->clip->keys, int, i), are_drafts);
    for (guint i = 0; i < task->stretches->len && !self.context.error; i++)
        if (range_length(task_stretch(task, i)->missing) > 0)
            render_stretch(&self, task_stretch(task, i));
    motion_folder_clear(&self.context.motion);
    if (self.context.error) {
        g_propagate_error(error, self.context.error);
        return false;
    }
    if (!render_flush_files(&self, error) ||
        (task->movie_writer && !movie_writer_finish(task->movie_writer, error)))
        return false;
    if (task->movie_writer && !watch)
        destination_remove_frames(&task->destination, task->clip->wanted);
    return true;
}
