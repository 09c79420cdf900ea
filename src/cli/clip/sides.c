#include "cli/clip/sides.h"

#include "cli/common/phrases.h"
#include "cli/common/report.h"

#define MOST_DRAFTS 12 /* frames on each side of a key */

/* One side of a key, rendered from that key alone. */
typedef struct side {
    render render;
    planned_stretch planned;
    fsy_render *opened;
} side;

static void keep_one_key(fsy_clip *plan, int key)
{
    int index = 0;
    while (plan->keys[index] != key)
        index++;
    plan->keys += index;
    plan->grades = plan->grades ? plan->grades + index : NULL;
    plan->key_count = 1;
}

static void open_side(side *self, const render *parent, planned_stretch *whole, int key,
                      bool is_draft)
{
    const task *task = parent->task;
    const fsy_stretch *at = &whole->stretch;
    range *frames = &self->planned.missing;
    *self = (side){*parent, *whole};
    self->render.planned = &self->planned;
    self->render.is_draft = is_draft;
    self->render.steps_left = is_draft ? 0 : planned_steps(whole);
    self->render.context =
        (callback_context){reader_new(task->clip, READ_TO_RENDER, task->clip->look_ahead),
                           .motion = {parent->context.motion.path}};
    self->render.context.owner = &self->render;
    self->render.video.user = &self->render.context;
    if (is_draft) {
        int reach = at->end_is_key ? MIN((at->end - at->key) / 2, MOST_DRAFTS) : MOST_DRAFTS;
        *frames = (range){true, MAX(frames->first, key - reach), MIN(frames->last, key + reach)};
    } else {
        whole->missing.last = whole->missing.first - 1;
    }
    fsy_clip plan = inputs_plan(task->clip, *frames);
    keep_one_key(&plan, key);
    fsy_video_params params = task->request.params;
    params.is_draft = is_draft;
    if (range_length(*frames) > 0)
        (void)io_check(
            fsy_render_open(parent->session, &self->render.video, &params, &plan, &self->opened),
            &self->render.context.error);
}

/* False once it has no more frames, or has failed. */
static bool advance_side(side *self)
{
    const fsy_frame *frame = NULL;
    GError **error = &self->render.context.error;
    fsy_status status = self->opened && !*error ? fsy_render_next(self->opened, &frame) : FSY_OK;
    return !*error && io_check(status, error) && frame &&
           render_write_result(&self->render, self->opened, frame);
}

static void close_side(side *self, render *parent)
{
    fsy_render_close(self->opened);
    reader_free(self->render.context.reader);
    motion_folder_clear(&self->render.context.motion);
    if (!parent->context.error)
        parent->context.error = g_steal_pointer(&self->render.context.error);
    g_clear_error(&self->render.context.error);
}

/* Between two keys no frame is final before all have been visited. From one key, drafts pay only on
 * a slow device, which is where -watch keeps a motion cache. */
static bool needs_drafts(const render *self, const fsy_stretch *stretch)
{
    return stretch->end_is_key || (self->task->clip->facts.has_drafts && self->context.motion.path);
}

void render_around(render *self, int key, bool are_drafts)
{
    side sides[2];
    int count = 0, drafts = 0;
    for (guint i = 0; i < self->task->stretches->len && count < 2; i++) {
        planned_stretch *planned = task_stretch(self->task, i);
        const fsy_stretch *at = &planned->stretch;
        if (!at->is_keyless && range_length(planned->missing) > 0 &&
            (at->key == key || (at->end_is_key && at->end == key)) &&
            (are_drafts ? needs_drafts(self, at) : !at->end_is_key))
            open_side(&sides[count++], self, planned, key, are_drafts);
    }
    for (bool goes_on = true, has_failed = false; goes_on && !has_failed;) {
        goes_on = false;
        for (int i = count - 1; i >= 0 && !has_failed; i--) {
            bool has_advanced = advance_side(&sides[i]);
            goes_on |= has_advanced;
            drafts += has_advanced && sides[i].render.is_draft;
            has_failed = sides[i].render.context.error != NULL;
        }
    }
    for (int i = 0; i < count; i++)
        close_side(&sides[i], self);
    /* A draft must be in its file before the frame that replaces it is on its way there. */
    if (drafts > 0 && !self->context.error && writer_flush(self->writer, &self->context.error))
        report_note("drafted %s next to key %d", say_count(drafts, "frame").text, key);
}
