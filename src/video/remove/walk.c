#include "video/remove/walk.h"

#include "filter/push_pull.h"
#include "video/remove/hole.h"

#include <math.h>
#include <stdlib.h>

enum { ADVECT_FETCHES = 90 };

#define GAIN_SHARE 0.5f /* for push-pull */

void remove_start(clip_walk *walk, const clip_frame *frame)
{
    remover *self = walk->method;
    gpu_format format = frame->colour->format;
    const clip_texture rows[] = {
        {&self->sources, "sources", GPU_RGBA32F, .is_carried = true},
        {&self->motion, "motion", GPU_RGBA16F, .is_carried = true},
        /* Half floats may round down, which would darken a fill a little at every step. */
        {&self->gain, "gain", GPU_RGBA32F, .is_carried = true},
        {&self->picture, "filled", format, .is_carried = true, .later = &self->later_picture},
        {&self->cost, "cost", GPU_R16, .later = &self->later_cost},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    for (int i = 0; i < REMOVE_REFERENCES; i++)
        clip_state_add(&walk->state,
                       (clip_texture){&self->references[i], "reference", format, true});
    clip_state_add(&walk->state, (clip_texture){&self->brightest, "brightest", GPU_R32F, true, NULL,
                                                1, 1, .revisions = 1});
    for (int i = 0; i < walk->state.count; i++)
        gpu_clear(walk->clip->gpu, *walk->state.rows[i].texture);
}

/* One step's work. The state's sources and motion are already this frame's. */
typedef struct step {
    const clip *clip;
    remover *self;
    const clip_frame *frame;
    int index; /* in the walk */
    remove_completion completion;
    gpu_texture *last_sources, *last_motion;
} step;

/* A low-discrepancy sequence: the multiples of the golden and silver ratios. */
static gpu_uniform dither(const step *at)
{
    return (gpu_uniform){"dither",
                         {remainder(at->index * 0.618034, 1), remainder(at->index * 0.414214, 1)}};
}

static void advect_sources(const step *at)
{
    gpu_pass pass = {
        .shader = "remove/reset_sources",
        .inputs = {{"mask", at->frame->mask},
                   {"residuals", at->completion.residuals, GPU_LINEAR},
                   {"last_sources", at->last_sources},
                   {"last_motion", at->last_motion}},
        .uniforms = {remove_cell_side(at->clip),
                     {"camera", .array = at->completion.camera.terms[0]},
                     {"tolerance", {at->completion.tolerance}},
                     {"has_last_motion", {at->index > 1}},
                     dither(at),
                     {"replaced", {at->completion.least_used}}},
        .target = at->self->sources,
        .second_target = at->self->motion,
        .fetches = ADVECT_FETCHES,
    };
    gpu_run(at->clip->gpu, &pass);
    pass.shader = "remove/advect_sources";
    pass.part = at->completion.bounds;
    if (pass.part.width > 0)
        gpu_run(at->clip->gpu, &pass);
}

static void update_gain(const step *at)
{
    const clip *clip = at->clip;
    gpu *gpu = clip->gpu;
    remover *self = at->self;
    int replaced = at->completion.least_used;
    gpu_texture *now = remove_acquire_cells(clip, "colours now");
    gpu_texture *before = remove_acquire_cells(clip, "colours before");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_gain",
                             .inputs = {{"frame", at->frame->colour},
                                        {"mask", at->frame->mask},
                                        {"motion", self->motion},
                                        {"last_picture", self->references[replaced]},
                                        {"last_sources", at->last_sources}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = now,
                             .second_target = before});
    filter_push_pull(gpu, &now, FILTER_BINOMIAL, GAIN_SHARE);
    filter_push_pull(gpu, &before, FILTER_BINOMIAL, GAIN_SHARE);
    gpu_texture *last_gain = self->gain;
    self->gain = clip_acquire(clip, "gain", last_gain->format);
    gpu_clear(gpu, self->gain);
    gpu_run(gpu,
            &(gpu_pass){.shader = "remove/update_gain",
                        .inputs = {{"motion", self->motion},
                                   {"last_sources", at->last_sources},
                                   {"last_gain", last_gain},
                                   {"now", now, GPU_LINEAR},
                                   {"before", before, GPU_LINEAR}},
                        .uniforms = {remove_cell_side(clip), {"replaced", {replaced}}, dither(at)},
                        .target = self->gain,
                        .part = at->completion.bounds});
    gpu_release(gpu, &last_gain);
    gpu_release(gpu, &now);
    gpu_release(gpu, &before);
}

static void fill(const step *at)
{
    gpu *gpu = at->clip->gpu;
    remover *self = at->self;
    gpu_texture *resampled = clip_acquire(at->clip, "resampled", GPU_RGBA32F);
    for (int i = 0; at->completion.bounds.width > 0 && i < REMOVE_REFERENCES; i++)
        gpu_run(gpu, &(gpu_pass){.shader = "remove/resample",
                                 .defines = at->frame->depth == FSY_F32 ? "#define FLOATS" : NULL,
                                 .inputs = {{"sources", self->sources},
                                            {"gain", self->gain},
                                            {"reference", self->references[i], GPU_LINEAR}},
                                 .uniforms = {{"index", {i}}},
                                 .target = resampled,
                                 .part = at->completion.bounds,
                                 .accumulate = i > 0});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/fill",
                             .inputs = {{"frame", at->frame->colour},
                                        {"resampled", resampled},
                                        {"sources", self->sources}},
                             .target = self->picture,
                             .second_target = self->cost});
    gpu_release(gpu, &resampled);
}

void remove_step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    const clip *clip = walk->clip;
    gpu *gpu = clip->gpu;
    remover *self = walk->method;
    step at = {clip,
               self,
               frame,
               abs(frame->number - walk->first),
               .last_sources = self->sources,
               .last_motion = self->motion};
    gpu_begin_group(gpu, "background");
    if (motion) {
        at.completion = remove_complete_flow(clip, frame, previous, motion, self->sources);
    } else {
        at.completion.residuals = remove_acquire_cells(clip, "no residuals");
        gpu_clear(gpu, at.completion.residuals);
    }
    /* The last picture becomes a reference. It takes over the pixels of the one that it replaces,
     * at the price of one more resampling, so that is the one with the fewest. */
    gpu_texture *spare = self->references[at.completion.least_used];
    self->references[at.completion.least_used] = self->picture;
    self->picture = spare;
    self->sources = clip_acquire(clip, "sources", at.last_sources->format);
    self->motion = clip_acquire(clip, "motion", at.last_motion->format);
    advect_sources(&at);
    if (at.completion.bounds.width > 0)
        update_gain(&at);
    fill(&at);
    gpu_end_group(gpu);
    gpu_release(gpu, &at.completion.residuals);
    gpu_release(gpu, &at.last_sources);
    gpu_release(gpu, &at.last_motion);
}
