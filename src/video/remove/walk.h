/* What one walk knows of the background. It carries source coordinates in a few earlier pictures,
 * not colours, so a pixel is not blurred by resampling at each step. */
#ifndef VIDEO_REMOVE_WALK_H
#define VIDEO_REMOVE_WALK_H

#include "clip/method.h"
#include "video/remove/completion.h"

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

void remove_start(clip_walk *walk, const clip_frame *frame);
void remove_step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion);

#endif
