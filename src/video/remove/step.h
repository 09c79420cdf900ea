/* A walk's state, and the work of one step, which the parts of a step share. */
#ifndef VIDEO_REMOVE_STEP_H
#define VIDEO_REMOVE_STEP_H

#include "video/remove/completion.h"
#include "video/remove/hole.h"

#include <math.h>

typedef struct remover {
    gpu_texture *references[REMOVE_REFERENCES];
    gpu_texture *sources;   /* for each pixel: an offset, a reference and a cost */
    gpu_texture *motion;    /* to the last frame: a mover's own (xy) and the whole (zw) */
    gpu_texture *residuals; /* of the cells, as remove_complete_flow() gives them */
    gpu_texture *backdrop, *backdrop_costs; /* the picture without its movers */
    gpu_texture *gain;           /* from the lighting of a pixel's reference to this frame's */
    gpu_texture *picture, *cost; /* the frame with its hole filled, and the sources' costs */
    gpu_texture *brightest;      /* one texel: the most light that the backward walk has seen */
    gpu_texture *later_picture, *later_cost;
} remover;

/* The state's sources and motion are already this frame's. */
typedef struct walk_step {
    const clip *clip;
    remover *self;
    const clip_frame *frame;
    int index; /* in the walk */
    remove_completion completion;
    gpu_texture *last_sources, *last_motion;
    const gpu_texture *last_picture;
    gpu_texture *now, *before; /* the light in each cell, as shaders/remove/gain.glsl reads it */
} walk_step;

/* A low-discrepancy sequence: the multiples of the golden and silver ratios. */
static inline gpu_uniform step_dither(const walk_step *at)
{
    return (gpu_uniform){"dither",
                         {remainder(at->index * 0.618034, 1), remainder(at->index * 0.414214, 1)}};
}

/* For a pass that includes shaders/remove/motion.glsl and sources.glsl. */
#define STEP_UNIFORMS(at)                                                                          \
    remove_cell_side((at)->clip), {"camera", .array = (at)->completion.camera.terms[0]},           \
        {"tolerance", {(at)->completion.tolerance}}, {"has_last_motion", {(at)->index > 1}},       \
        {"has_last_step", {(at)->index > 0}}, {"replaced", {(at)->completion.least_used}},         \
        step_dither(at)

#endif
