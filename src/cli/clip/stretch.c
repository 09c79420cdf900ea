#include "cli/clip/stretch.h"

#include "cli/clip/earlier.h"
#include "cli/clip/work.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"

/* In steps. A checkpoint stalls the device and writes tens of megabytes, so one is taken only every
 * few seconds. */
#define GPU_CHECKPOINT_INTERVAL 250
#define SOFTWARE_CHECKPOINT_INTERVAL 10

static int slot_of(const render *self, int frame)
{
    return frame - self->planned->stretch.key - !self->planned->stretch.is_keyless;
}

static bool spool_blob(void *user, int frame, fsy_blob blob)
{
    render *self = context_owner(user);
    return scratch_put(self->scratch, slot_of(self, frame), blob, &self->context.error);
}

static bool fetch_blob(void *user, int frame, fsy_blob *blob)
{
    render *self = context_owner(user);
    return scratch_get(self->scratch, slot_of(self, frame), blob, &self->context.error);
}

bool render_flush_files(render *self, GError **error)
{
    return writer_flush(self->writer, error) && passes_flush(&self->task->passes, error);
}

static bool save_checkpoint(void *user, fsy_blob state)
{
    render *self = context_owner(user);
    self->reached.state = state;
    return render_flush_files(self, &self->context.error) &&
           scratch_save(self->scratch, &self->reached, &self->context.error);
}

static bool count_step(void *user, int steps_done, int step_count)
{
    render *self = context_owner(user);
    /* A checkpoint spares steps that the progress expected. */
    self->progress->step_count += step_count - steps_done + 1 - self->steps_left;
    self->steps_left = step_count - steps_done;
    self->progress->steps_done++;
    progress_show(self->progress);
    return cancel_check(&self->context.error) &&
           watch_carry_on(self->task->request.watch, &self->context.error);
}

/* Whether going on from the checkpoint would write every frame that is missing. */
static bool serves(const checkpoint *saved, const planned_stretch *planned)
{
    const fsy_stretch *at = &planned->stretch;
    bool is_backward = at->end < at->key;
    gint64 first = (gint64)saved->frames.first + (is_backward ? 0 : saved->result_count);
    gint64 last = (gint64)saved->frames.last - (is_backward ? saved->result_count : 0);
    return first <= planned->missing.first && planned->missing.last <= last &&
           saved->frames.first >= MIN(at->key, at->end) &&
           saved->frames.last <= MAX(at->key - is_backward, at->end - at->end_is_key);
}

static fsy_status run_from(render *self, checkpoint start)
{
    const clip_request *request = &self->task->request;
    fsy_clip plan = inputs_plan(self->task->clip, start.frames);
    plan.resume = start.state;
    self->reached = start;
    fsy_render *opened;
    fsy_status status =
        fsy_render_open(self->session, &self->video, &request->params, &plan, &opened);
    if (!request->watch) /* whose player has a context of its own */
        fsy_render_hold_context(opened);
    const fsy_frame *frame;
    while (status == FSY_OK && (status = fsy_render_next(opened, &frame)) == FSY_OK && frame)
        status = render_write_result(self, opened, frame) ? FSY_OK : FSY_CANCELLED;
    if (!self->context.error)
        (void)io_check(status, &self->context.error);
    fsy_render_close(opened);
    return status;
}

static void open_scratch(render *self, const clip_inputs *view, const char *revision, bool is_owned,
                         bool is_lasting)
{
    const task *task = self->task;
    const fsy_stretch *stretch = &self->planned->stretch;
    uint64_t name = stretch_fingerprint(stretch, view, task_fingerprint(task, revision), 0, NULL);
    uint32_t owner = is_owned ? task_scratch_owner(task, stretch->key) : SCRATCH_UNOWNED;
    scratch_free(self->scratch);
    self->scratch = scratch_new(task_scratch_folder(task), owner, name, is_lasting);
}

/* Of the open scratch. False if it has no checkpoint that serves. */
static bool resume_open_scratch(render *self, bool is_earlier)
{
    const fsy_stretch *stretch = &self->planned->stretch;
    GError **error = &self->context.error;
    checkpoint saved;
    if (scratch_load(self->scratch, &saved, error) && serves(&saved, self->planned)) {
        report_note("going on from a checkpoint in %s",
                    say_frames(stretch->first_wanted, stretch->last_wanted).text);
        if (is_earlier)
            note_changed_method();
        if (run_from(self, saved) != FSY_BAD_ARGUMENT)
            return true;
    }
    if (*error) {
        report_note("going back to %s %d: %s", stretch->is_keyless ? "frame" : "key", stretch->key,
                    (*error)->message);
        g_clear_error(error);
        scratch_forget_checkpoint(self->scratch);
    }
    return false;
}

/* False if no checkpoint served, under any revision of the method and either kind of name. */
static bool resume_as_read(render *self, movie_reading reading, bool is_lasting)
{
    clip_inputs view;
    if (!earlier_view(self->task, reading, &view))
        return false;
    const char *revision;
    for (int age = 0; (revision = fsy_method_revision(self->task->request.method, age)); age++) {
        for (int is_owned = 1; is_owned >= 0; is_owned--) {
            open_scratch(self, &view, revision, is_owned, is_lasting);
            if (resume_open_scratch(self, age > 0 || reading != MOVIE_READ_AS_NOW))
                return true;
        }
    }
    return false;
}

static bool resume(render *self, bool is_lasting)
{
    uint32_t owner = task_scratch_owner(self->task, self->planned->stretch.key);
    for (movie_reading reading = 0; reading < MOVIE_READING_COUNT; reading++)
        if (scratch_has_checkpoints(task_scratch_folder(self->task), owner) &&
            resume_as_read(self, reading, is_lasting))
            return true;
    return false;
}

int render_checkpoint_interval(const render *self)
{
    int asked = self->task->request.checkpoint_interval;
    if (asked != NOT_GIVEN)
        return asked;
    return fsy_device(self->session)->is_software ? SOFTWARE_CHECKPOINT_INTERVAL
                                                  : GPU_CHECKPOINT_INTERVAL;
}

void render_stretch(render *self, const planned_stretch *planned)
{
    const clip_request *request = &self->task->request;
    self->planned = planned;
    self->steps_left = planned_steps(planned);
    int interval = render_checkpoint_interval(self);
    bool is_lasting = interval > 0 && self->steps_left > interval;
    self->video.checkpoint = is_lasting ? save_checkpoint : NULL;
    self->video.checkpoint_interval = MAX(interval, 1);
    if (!request->resume || !resume(self, is_lasting)) {
        open_scratch(self, self->task->clip, fsy_method_revision(request->method, 0), true,
                     is_lasting);
        scratch_forget_checkpoint(self->scratch);
        run_from(self, (checkpoint){planned->missing});
    }
    if (!self->context.error && (!is_lasting || render_flush_files(self, &self->context.error)))
        scratch_forget_checkpoint(self->scratch);
    g_clear_pointer(&self->scratch, scratch_free);
}

void render_add_callbacks(render *self)
{
    self->context.owner = self;
    self->video = reader_video(self->task->clip, &self->context);
    self->video.spool = spool_blob;
    self->video.fetch = fetch_blob;
    self->video.progress = count_step;
}
