#include "video/paint/migrate.h"

#include "track/background.h"
#include "video/paint/painter.h"

/* Among the revisions. Those younger than the second release's have no other textures than today's.
 */
enum { SECOND_RELEASE_AGE = 3, FIRST_RELEASE_AGE = 5 };

/* The textures of an old checkpoint, in its order. Some are the walk's, and the rest its own. */
typedef struct old_state {
    clip_state all, own;
} old_state;

static void add_own(old_state *old, gpu_texture **texture, gpu_format format,
                    const gpu_texture *like)
{
    clip_texture row = {texture, "earlier revision's", format,
                        true,    .width = like->width, like->height};
    clip_state_add(&old->own, row);
    old->all.rows[old->all.count++] = row;
}

static void add_kept(old_state *old, gpu_texture **texture)
{
    old->all.rows[old->all.count++] = (clip_texture){texture, .is_carried = true};
}

static void add_picture(old_state *old, painter *self, const clip_walk *walk)
{
    add_kept(old, &self->render.image);
    if (walk->kind == CLIP_JOINING)
        add_kept(old, &self->blend.choice);
}

static void take_sources(const tracker *tracker, const gpu_texture *sources, double trust,
                         gpu_texture *offsets)
{
    gpu_run(tracker->gpu,
            &(gpu_pass){.shader = "paint/migrate",
                        .inputs = {{"sources", sources}},
                        .uniforms = {{"node_size", {1 << tracker->level}}, {"trust", {trust}}},
                        .target = offsets});
}

/* It carried a source coordinate and a position for every pixel, and no gain. */
static void restore_first_release(old_state *old, clip_walk *walk, fsy_blob checkpoint)
{
    painter *self = walk->method;
    tracker *tracker = &self->tracker;
    gpu_texture *sources, *positions;
    add_own(old, &sources, GPU_RG32F, self->render.image);
    add_own(old, &positions, GPU_RG32F, self->render.image);
    add_picture(old, self, walk);
    clip_restore(&old->all, checkpoint, CLIP_CHECKPOINT, 0);
    take_sources(tracker, sources, 1, tracker->offsets);
    track_fit_camera(tracker->gpu, tracker->offsets, tracker->subject, tracker->model);
    take_sources(tracker, sources, 0, self->search.carried_nnf);
    clip_state_release(&old->own);
}

/* These carried the tracker and the offsets as we do, and two textures that we have no use for. */
static void restore_tracked(old_state *old, clip_walk *walk, fsy_blob checkpoint)
{
    painter *self = walk->method;
    tracker *tracker = &self->tracker;
    gpu_texture **kept[] = {&tracker->offsets,    &tracker->gain,   &tracker->model,
                            &tracker->key_layers, &tracker->layers, &self->search.carried_nnf};
    gpu_texture *anchors, *base_layer;
    add_picture(old, self, walk);
    for (int i = 0; i < COUNT_OF(kept); i++)
        add_kept(old, kept[i]);
    add_own(old, &anchors, GPU_RGBA32F, tracker->offsets);
    add_own(old, &base_layer, GPU_RGBA16F, tracker->offsets);
    clip_restore(&old->all, checkpoint, CLIP_CHECKPOINT, 0);
    clip_state_release(&old->own);
}

/* None of them knew of a subject. It is where its paint has got to. */
static void find_subject(painter *self, const clip_frame *frame)
{
    gpu *gpu = self->tracker.gpu;
    gpu_texture *matte = tracker_acquire(&self->tracker, "subject's paint", GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/migrate_matte",
                             .inputs = {{"nnf", self->search.carried_nnf},
                                        {"key_matte", self->subject.key_matte, GPU_LINEAR}},
                             .target = matte});
    subject_restart(&self->subject, frame, matte);
    gpu_release(gpu, &matte);
}

void paint_migrate(clip_walk *walk, fsy_blob checkpoint, int age, const clip_frame *frame)
{
    if (age < SECOND_RELEASE_AGE) {
        clip_restore(&walk->state, checkpoint, CLIP_CHECKPOINT, age);
        return;
    }
    painter *self = walk->method;
    old_state old = {{walk->clip->gpu}, {walk->clip->gpu}};
    (age == FIRST_RELEASE_AGE ? restore_first_release : restore_tracked)(&old, walk, checkpoint);
    if (!self->mask)
        find_subject(self, frame);
}
