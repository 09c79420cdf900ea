#include "video/paint/paint.h"

#include "filter/filter.h"
#include "track/recover.h"
#include "video/paint/blend.h"
#include "video/paint/outputs.h"
#include "video/paint/tint.h"

#include <math.h>

enum { RENDER_FETCHES = 70 };

typedef struct painter {
    tracker tracker;
    paint_search search;
    paint_tint tint;
    gpu_texture *key_frame;
    gpu_texture *image, *error, *later_image, *later_error, *choice;
    gpu_texture *later_shown, *later_tracked; /* only for the passes that need them */
} painter;

static void start(clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    const gpu_texture *key = walk->key->picture.texture;
    const clip_texture rows[] = {
        {&self->key_frame, "key frame", frame->colour->format},
        {&self->image, "painted", key->format, .is_carried = true, .later = &self->later_image},
        {&self->error, "paint error", GPU_R8, .later = &self->later_error},
        {&self->choice, "blend choice", GPU_R8, .is_carried = walk->kind == CLIP_JOINING},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    gpu_begin_group(gpu, "key");
    filter_copy(gpu, frame->colour, self->key_frame);
    filter_copy(gpu, key, self->image);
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
    (void)age;
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    clip_state old = {gpu, walk->state.width, walk->state.height};
    gpu_texture *places, *positions;
    clip_state_add(&old, (clip_texture){&places, "places", GPU_RG32F, true});
    clip_state_add(&old, (clip_texture){&positions, "positions", GPU_RG32F, true});
    int own_count = old.count;
    old.rows[old.count++] = (clip_texture){&self->image, .is_carried = true};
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

static void render(clip_walk *walk, const clip_frame *frame, const clip_motion *motion)
{
    static const char *const ALPHAS[] = {"#define ALPHA -1", "#define ALPHA 1", "#define ALPHA -1",
                                         "#define ALPHA 3"};
    const clip *clip = walk->clip;
    painter *self = walk->method;
    const clip_picture *key = &walk->key->picture;
    gpu_texture *image = clip_acquire(clip, "painted", self->image->format);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/render",
                                   .defines = ALPHAS[key->channels - 1],
                                   .inputs = {{"shown", self->search.shown},
                                              {"tracked", self->search.tracked},
                                              {"gain", self->tracker.gain, GPU_LINEAR},
                                              {"key", key->texture},
                                              {"frame", frame->colour},
                                              {"key_frame", self->key_frame, GPU_LINEAR},
                                              {"flow", motion->flow},
                                              {"last", self->image},
                                              {"tint", self->tint.tint, GPU_LINEAR},
                                              {"answer", self->tint.answer}},
                                   .uniforms = {{"is_grey", {key->channels < 3}},
                                                {"node_size", {1 << self->tracker.level}},
                                                {"relight", {fmaxf(clip->params.relight, 0)}},
                                                paint_colour_share(&clip->params)},
                                   .target = image,
                                   .second_target = self->error,
                                   .fetches = RENDER_FETCHES});
    gpu_release(clip->gpu, &self->image);
    self->image = image;
}

static bool recall(clip_walk *walk, const clip_frame *frame, const clip_frame *previous)
{
    return tracker_recall(&((painter *)walk->method)->tracker, frame, previous) &&
           walk->kind != CLIP_JOINING;
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    painter *self = walk->method;
    tracker_step(&self->tracker, frame, previous, motion);
    paint_search_step(&self->search, frame);
    paint_tint_step(&self->tint, &self->search);
    render(walk, frame, motion);
}

static gpu_texture *blend(clip_walk *walk, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    paint_blend sides = {
        .earlier = {self->image, self->error},
        .later = {self->later_image, self->later_error},
        .channels = walk->key->picture.channels,
        .index = frame->number - walk->first,
        .length = walk->last - walk->first,
    };
    gpu_begin_group(gpu, "blend");
    paint_choose(gpu, &sides, motion, &self->choice);
    gpu_texture *joined = paint_join(gpu, &sides, self->choice);
    gpu_end_group(gpu);
    gpu_show_final(gpu,
                   (gpu_view){"from earlier key", self->image, GPU_VIEW_COLOUR, sides.channels});
    gpu_show_final(
        gpu, (gpu_view){"from later key", self->later_image, GPU_VIEW_COLOUR, sides.channels});
    gpu_show_final(gpu, (gpu_view){"blend choice", self->choice, GPU_VIEW_COLOUR, 1});
    return joined;
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    painter *self = walk->method;
    bool joins = walk->kind == CLIP_JOINING;
    outputs->result = walk->key->picture;
    outputs->result.texture = joins ? blend(walk, frame, motion) : self->image;
    paint_view earlier = {self->error, self->search.shown, self->tracker.offsets};
    paint_view later = {self->later_error, self->later_shown, self->later_tracked};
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
    .revisions = {"paint 2", "0.1.0"},
    .passes = FSY_PASS_BIT(FSY_PASS_ERROR) | PAINT_PLACE_PASSES,
    .needs_keys = true,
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
