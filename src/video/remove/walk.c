#include "video/remove/walk.h"

#include "base/image.h"
#include "filter/push_pull.h"
#include "video/remove/backdrop.h"
#include "video/remove/hole.h"

#include <stdlib.h>

enum {
    WEIGH_FETCHES = 60,
    WINDOW_REACH = 4, /* half cells: what advect_sources.glsl reads, and the rounding of its part */
    OUTLINED_CELLS = 2, /* around the hole's bounds, in which the outlines of movers are found */
    LAST_BACKDROP = -2, /* as a source's reference */
};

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
    int side = (int)remove_cell_side(walk->clip).value[0];
    const clip_texture newer_rows[] = {
        {&self->brightest, "brightest", GPU_R32F, true, NULL, 1, 1, .revisions = 2},
        {&self->residuals, "residuals", GPU_RGBA32F, true, NULL, divide_up(walk->state.width, side),
         divide_up(walk->state.height, side), .revisions = 1},
        {&self->backdrop, "backdrop", GPU_RGBA16F, true, .revisions = 1},
        {&self->backdrop_costs, "backdrop's costs", GPU_RGBA16F, true, .revisions = 1},
    };
    for (int i = 0; i < COUNT_OF(newer_rows); i++)
        clip_state_add(&walk->state, newer_rows[i]);
    for (int i = 0; i < walk->state.count; i++)
        gpu_clear(walk->clip->gpu, *walk->state.rows[i].texture);
}

/* A new texture of half cells, which is made wherever `part` of the frame will read it. */
static gpu_texture *weigh_movers(const walk_step *at, rect part)
{
    const remover *self = at->self;
    int side = (int)remove_cell_side(at->clip).value[0] / 2;
    gpu_texture *movers = clip_acquire_cells(at->clip, "evidence for movers", side);
    rect scaled = {part.x / side, part.y / side, part.width / side, part.height / side};
    gpu_run(at->clip->gpu,
            &(gpu_pass){.shader = "remove/weigh_movers",
                        .inputs = {{"mask", at->frame->mask},
                                   {"residuals", self->residuals, GPU_LINEAR},
                                   {"frame", at->frame->colour},
                                   {"last_picture", at->last_picture, GPU_LINEAR},
                                   {"last_sources", at->last_sources},
                                   {"last_motion", at->last_motion},
                                   {"last_backdrop_costs", self->backdrop_costs}},
                        .uniforms = {STEP_UNIFORMS(at)},
                        .target = movers,
                        .part = rect_grown(scaled, WINDOW_REACH,
                                           &(fsy_image){movers->width, movers->height}),
                        .fetches = WEIGH_FETCHES});
    return movers;
}

/* Sets the sources, and the motion that they follow. */
static void advect_sources(const walk_step *at)
{
    const clip *clip = at->clip;
    remover *self = at->self;
    gpu_pass pass = {
        .shader = "remove/reset_sources",
        .inputs = {{"mask", at->frame->mask},
                   {"residuals", self->residuals, GPU_LINEAR},
                   {"last_sources", at->last_sources},
                   {"last_backdrop_costs", self->backdrop_costs}},
        .uniforms = {STEP_UNIFORMS(at)},
        .target = self->sources,
        .second_target = self->motion,
    };
    gpu_run(clip->gpu, &pass);
    if (at->completion.bounds.width == 0)
        return;
    pass.part =
        rect_grown(at->completion.bounds, OUTLINED_CELLS * (int)remove_cell_side(clip).value[0],
                   &(fsy_image){clip->video.width, clip->video.height});
    gpu_texture *movers = weigh_movers(at, pass.part);
    pass.shader = "remove/advect_sources";
    pass.inputs[4] = (gpu_input){"movers", movers, GPU_LINEAR};
    gpu_run(clip->gpu, &pass);
    gpu_release(clip->gpu, &movers);
}

static void measure_gain(walk_step *at)
{
    gpu *gpu = at->clip->gpu;
    at->now = remove_acquire_cells(at->clip, "colours now");
    at->before = remove_acquire_cells(at->clip, "colours before");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_gain",
                             .inputs = {{"frame", at->frame->colour},
                                        {"mask", at->frame->mask},
                                        {"motion", at->self->motion},
                                        {"last_picture", at->last_picture},
                                        {"last_sources", at->last_sources}},
                             .uniforms = {remove_cell_side(at->clip)},
                             .target = at->now,
                             .second_target = at->before});
    filter_push_pull(gpu, &at->now, FILTER_BINOMIAL, GAIN_SHARE);
    filter_push_pull(gpu, &at->before, FILTER_BINOMIAL, GAIN_SHARE);
}

static void update_gain(const walk_step *at)
{
    gpu *gpu = at->clip->gpu;
    remover *self = at->self;
    gpu_texture *last_gain = self->gain;
    self->gain = clip_acquire(at->clip, "gain", last_gain->format);
    gpu_clear(gpu, self->gain);
    gpu_run(gpu, &(gpu_pass){.shader = "remove/update_gain",
                             .inputs = {{"motion", self->motion},
                                        {"sources", self->sources},
                                        {"last_sources", at->last_sources},
                                        {"last_gain", last_gain},
                                        {"now", at->now, GPU_LINEAR},
                                        {"before", at->before, GPU_LINEAR}},
                             .uniforms = {STEP_UNIFORMS(at)},
                             .target = self->gain,
                             .part = at->completion.bounds});
    gpu_release(gpu, &last_gain);
}

static void fill(const walk_step *at)
{
    gpu *gpu = at->clip->gpu;
    remover *self = at->self;
    gpu_texture *resampled = clip_acquire(at->clip, "resampled", GPU_RGBA32F);
    for (int i = 0; at->completion.bounds.width > 0 && i <= REMOVE_REFERENCES; i++) {
        bool is_backdrop = i == REMOVE_REFERENCES;
        gpu_run(gpu, &(gpu_pass){.shader = "remove/resample",
                                 .defines = at->frame->depth == FSY_F32 ? "#define FLOATS" : NULL,
                                 .inputs = {{"sources", self->sources},
                                            {"gain", self->gain},
                                            {"reference",
                                             is_backdrop ? self->backdrop : self->references[i],
                                             GPU_LINEAR}},
                                 .uniforms = {{"index", {is_backdrop ? LAST_BACKDROP : i}}},
                                 .target = resampled,
                                 .part = at->completion.bounds,
                                 .accumulate = i > 0});
    }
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
    walk_step at = {clip,
                    self,
                    frame,
                    abs(frame->number - walk->first),
                    .last_sources = self->sources,
                    .last_motion = self->motion,
                    .last_picture = self->picture};
    gpu_begin_group(gpu, "background");
    if (motion)
        at.completion =
            remove_complete_flow(clip, frame, previous, motion, self->sources, &self->residuals);
    /* The last picture becomes a reference. It takes over the pixels of the one that it replaces,
     * at the price of one more resampling, so that is the one with the fewest. */
    gpu_texture *spare = self->references[at.completion.least_used];
    self->references[at.completion.least_used] = self->picture;
    self->picture = spare;
    self->sources = clip_acquire(clip, "sources", at.last_sources->format);
    self->motion = clip_acquire(clip, "motion", at.last_motion->format);
    advect_sources(&at);
    measure_gain(&at);
    if (at.completion.bounds.width > 0)
        update_gain(&at);
    fill(&at);
    remove_update_backdrop(&at);
    gpu_end_group(gpu);
    gpu_release(gpu, &at.now);
    gpu_release(gpu, &at.before);
    gpu_release(gpu, &at.last_sources);
    gpu_release(gpu, &at.last_motion);
}
