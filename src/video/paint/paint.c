#include "video/paint/paint.h"

#include "track/recover.h"
#include "video/paint/blend.h"
#include "video/paint/outputs.h"
#include "video/paint/render.h"

enum { FIRST_RELEASE_AGE = 2 }; /* among the revisions */

typedef struct painter {
    tracker tracker;
    paint_search search;
    paint_tint tint;
    paint_render render;
    gpu_texture *choice;
    gpu_texture *later_shown, *later_tracked; /* only for the passes that need them */
} painter;

static void start(clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    gpu_begin_group(gpu, "key");
    paint_render_start(&self->render, walk, frame);
    clip_state_add(&walk->state, (clip_texture){&self->choice, "blend choice", GPU_R8,
                                                .is_carried = walk->kind == CLIP_JOINING});
    gpu_clear(gpu, self->choice);
    tracker_start(&self->tracker, walk, frame);
    paint_search_start(&self->search, walk, &self->tracker, frame);
    paint_tint_start(&self->tint, walk, &self->search, frame);
    gpu_end_group(gpu);
    if (walk->clip->params.passes & PAINT_PLACE_PASSES) {
        clip_state_spool(&walk->state, &self->search.shown, &self->later_shown);
        clip_state_spool(&walk->state, &self->tracker.offsets, &self->later_tracked);
    }
}

static void release(clip_walk *walk)
{
    paint_source_release(&((painter *)walk->method)->search.source);
}

static void take_places(const tracker *tracker, const gpu_texture *places, int unit, double trust,
                        gpu_texture *offsets)
{
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/migrate",
                                      .inputs = {{"places", places}},
                                      .uniforms = {{"unit", {unit}},
                                                   {"node_size", {1 << tracker->level}},
                                                   {"trust", {trust}}},
                                      .target = offsets});
}

/* Revision 0.1.0 carried a place and a position for every pixel, and nothing of the light. */
static void migrate(clip_walk *walk, fsy_blob checkpoint, int age)
{
    if (age < FIRST_RELEASE_AGE) {
        clip_restore(&walk->state, checkpoint, CLIP_CHECKPOINT);
        return;
    }
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    clip_state old = {gpu, walk->state.width, walk->state.height};
    gpu_texture *places, *positions;
    clip_state_add(&old, (clip_texture){&places, "places", GPU_RG32F, true});
    clip_state_add(&old, (clip_texture){&positions, "positions", GPU_RG32F, true});
    int own_count = old.count;
    old.rows[old.count++] = (clip_texture){&self->render.image, .is_carried = true};
    old.rows[old.count++] = (clip_texture){&self->choice, .is_carried = walk->kind == CLIP_JOINING};
    clip_restore(&old, checkpoint, CLIP_CHECKPOINT);
    take_places(&self->tracker, places, 1, 1, self->tracker.offsets);
    track_fit_camera(gpu, self->tracker.offsets, self->tracker.model);
    take_places(&self->tracker, places, 1, 0, self->search.shown);
    take_places(&self->tracker, positions, max_int(old.width, old.height), 0, self->search.anchors);
    paint_tint_step(&self->tint, &self->search);
    old.count = own_count;
    clip_state_release(&old);
}

static bool recall(clip_walk *walk, const clip_frame *frame, const clip_frame *previous)
{
    return tracker_recall(&((painter *)walk->method)->tracker, frame, previous);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    painter *self = walk->method;
    tracker_step(&self->tracker, frame, previous, motion);
    paint_search_step(&self->search, frame);
    paint_tint_step(&self->tint, &self->search);
    paint_render_step(&self->render, &self->search, &self->tint, frame);
}

static gpu_texture *blend(clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    paint_blend sides = {
        .earlier = {self->render.image, self->render.error},
        .later = {self->render.later_image, self->render.later_error},
        .channels = walk->key->picture.channels,
        .index = frame->number - walk->first,
        .length = walk->last - walk->first,
    };
    gpu_begin_group(gpu, "blend");
    paint_choose(gpu, &sides, self->tracker.motion, 1 << self->tracker.level, &self->choice);
    gpu_texture *joined = paint_join(gpu, &sides, self->choice);
    gpu_end_group(gpu);
    gpu_show_final(
        gpu, (gpu_view){"from earlier key", self->render.image, GPU_VIEW_COLOUR, sides.channels});
    gpu_show_final(gpu, (gpu_view){"from later key", self->render.later_image, GPU_VIEW_COLOUR,
                                   sides.channels});
    gpu_show_final(gpu, (gpu_view){"blend choice", self->choice, GPU_VIEW_COLOUR, 1});
    return joined;
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    painter *self = walk->method;
    bool joins = walk->kind == CLIP_JOINING;
    outputs->result = walk->key->picture;
    outputs->result.texture = joins ? blend(walk, frame) : self->render.image;
    paint_view earlier = {self->render.error, self->search.shown, self->tracker.offsets};
    paint_view later = {self->render.later_error, self->later_shown, self->later_tracked};
    paint_fill_passes(walk->clip, earlier, joins ? later : earlier, self->choice,
                      1 << self->tracker.level, outputs);
    if (walk->clip->params.keeps_luma) {
        gpu_texture *painted = outputs->result.texture;
        outputs->result.texture = paint_keep_luma(walk->clip, outputs->result, frame->colour);
        if (joins)
            gpu_release(walk->clip->gpu, &painted);
    }
}

const clip_method paint_method = {
    .revisions = {"paint 3", "paint 2", "0.1.0"},
    .passes = FSY_PASS_BIT(FSY_PASS_ERROR) | PAINT_PLACE_PASSES,
    .needs_keys = true,
    .can_rehearse = true,
    .size = sizeof(painter),
    .start = start,
    .step = step,
    .emit = emit,
    .emit_key = paint_emit_key,
    .recall = recall,
    .read = paint_read_frame,
    .migrate = migrate,
    .release = release,
};
