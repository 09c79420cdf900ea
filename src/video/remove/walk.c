#include "video/remove/walk.h"

#include "filter/push_pull.h"
#include "video/remove/hole.h"

#include <math.h>
#include <stdlib.h>

enum { CARRY_FETCHES = 20 };

#define LIGHT_SHARE 0.5f

void remove_start(clip_walk *walk, const clip_frame *frame)
{
    remover *self = walk->method;
    gpu_format format = frame->colour->format;
    const clip_texture rows[] = {
        {&self->places, "places", GPU_RGBA32F, .is_carried = true},
        {&self->drifts, "drifts", GPU_RGBA16F, .is_carried = true},
        /* Halves may round down, which would darken a fill a little at every step. */
        {&self->gain, "gain", GPU_RGBA32F, .is_carried = true},
        {&self->picture, "filled", format, .is_carried = true, .later = &self->later_picture},
        {&self->cost, "cost", GPU_R16, .later = &self->later_cost},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    for (int i = 0; i < REMOVE_KEPT_FRAMES; i++)
        clip_state_add(&walk->state, (clip_texture){&self->kept[i], "kept frame", format, true});
    for (int i = 0; i < walk->state.count; i++)
        gpu_clear(walk->clip->gpu, *walk->state.rows[i].texture);
}

/* One step's work. The state's places and drifts are already this frame's. */
typedef struct step {
    const clip *clip;
    remover *self;
    const clip_frame *frame;
    int index; /* in the walk */
    remove_fields fields;
    gpu_texture *last_places, *last_drifts;
} step;

/* Golden and silver ratios, whose multiples spread most evenly. */
static gpu_uniform dither(const step *at)
{
    return (gpu_uniform){"dither",
                         {remainder(at->index * 0.618034, 1), remainder(at->index * 0.414214, 1)}};
}

static void carry_places(const step *at)
{
    gpu_pass pass = {
        .shader = "remove/reset_sources",
        .inputs = {{"mask", at->frame->mask},
                   {"fields", at->fields.cells, GPU_LINEAR},
                   {"places", at->last_places},
                   {"drifts", at->last_drifts}},
        .uniforms = {remove_cell_side(at->clip),
                     {"camera", .array = at->fields.camera.terms[0]},
                     {"tolerance", {at->fields.tolerance}},
                     {"has_drifts", {at->index > 1}},
                     dither(at),
                     {"renewed", {at->fields.least_used}}},
        .target = at->self->places,
        .second_target = at->self->drifts,
        .fetches = CARRY_FETCHES,
    };
    gpu_run(at->clip->gpu, &pass);
    pass.shader = "remove/advect_sources";
    pass.part = at->fields.bounds;
    if (pass.part.width > 0)
        gpu_run(at->clip->gpu, &pass);
}

static void relight(const step *at)
{
    const clip *clip = at->clip;
    gpu *gpu = clip->gpu;
    remover *self = at->self;
    int renewed = at->fields.least_used;
    gpu_texture *now = remove_acquire_cells(clip, "light now");
    gpu_texture *before = remove_acquire_cells(clip, "light before");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_gain",
                             .inputs = {{"frame", at->frame->colour},
                                        {"mask", at->frame->mask},
                                        {"drifts", self->drifts},
                                        {"picture", self->kept[renewed]},
                                        {"places", at->last_places}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = now,
                             .second_target = before});
    filter_push_pull(gpu, &now, FILTER_BINOMIAL, LIGHT_SHARE);
    filter_push_pull(gpu, &before, FILTER_BINOMIAL, LIGHT_SHARE);
    gpu_texture *last_gain = self->gain;
    self->gain = clip_acquire(clip, "gain", last_gain->format);
    gpu_clear(gpu, self->gain);
    gpu_run(gpu,
            &(gpu_pass){.shader = "remove/update_gain",
                        .inputs = {{"drifts", self->drifts},
                                   {"last_places", at->last_places},
                                   {"gain", last_gain},
                                   {"now", now, GPU_LINEAR},
                                   {"before", before, GPU_LINEAR}},
                        .uniforms = {remove_cell_side(clip), {"renewed", {renewed}}, dither(at)},
                        .target = self->gain,
                        .part = at->fields.bounds});
    gpu_release(gpu, &last_gain);
    gpu_release(gpu, &now);
    gpu_release(gpu, &before);
}

static void fill(const step *at)
{
    gpu *gpu = at->clip->gpu;
    remover *self = at->self;
    gpu_texture *fetched = clip_acquire(at->clip, "fetched", GPU_RGBA32F);
    for (int i = 0; at->fields.bounds.width > 0 && i < REMOVE_KEPT_FRAMES; i++)
        gpu_run(gpu, &(gpu_pass){.shader = "remove/resample",
                                 .defines = at->frame->depth == FSY_F32 ? "#define FLOATS" : NULL,
                                 .inputs = {{"places", self->places},
                                            {"gain", self->gain},
                                            {"kept", self->kept[i], GPU_LINEAR}},
                                 .uniforms = {{"index", {i}}},
                                 .target = fetched,
                                 .part = at->fields.bounds,
                                 .accumulate = i > 0});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/fill",
                             .inputs = {{"frame", at->frame->colour},
                                        {"fetched", fetched},
                                        {"places", self->places}},
                             .target = self->picture,
                             .second_target = self->cost});
    gpu_release(gpu, &fetched);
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
               .last_places = self->places,
               .last_drifts = self->drifts};
    gpu_begin_group(gpu, "background");
    if (motion) {
        at.fields = remove_find_fields(clip, frame, previous, motion, self->places);
    } else {
        at.fields.cells = remove_acquire_cells(clip, "no drift");
        gpu_clear(gpu, at.fields.cells);
    }
    /* The last picture becomes a kept frame. It takes over the pixels of the one that it replaces,
     * at the price of one more resampling, so that is the one with the fewest. */
    gpu_texture *replaced = self->kept[at.fields.least_used];
    self->kept[at.fields.least_used] = self->picture;
    self->picture = replaced;
    self->places = clip_acquire(clip, "places", at.last_places->format);
    self->drifts = clip_acquire(clip, "drifts", at.last_drifts->format);
    carry_places(&at);
    if (at.fields.bounds.width > 0)
        relight(&at);
    fill(&at);
    gpu_end_group(gpu);
    gpu_release(gpu, &at.fields.cells);
    gpu_release(gpu, &at.last_places);
    gpu_release(gpu, &at.last_drifts);
}
