/* One walk's knowledge of the background. It carries places in a few kept frames, not colours, so
 * a pixel is not resampled at each step. */
#ifndef VIDEO_REMOVE_WALK_H
#define VIDEO_REMOVE_WALK_H

#include "clip/method.h"
#include "video/remove/completion.h"

typedef struct remover {
    gpu_texture *kept[REMOVE_KEPT_FRAMES];
    gpu_texture *places, *drifts, *gain;
    gpu_texture *picture, *cost; /* the frame with its hole filled, and the places' costs */
    gpu_texture *later_picture, *later_cost;
} remover;

void remove_start(clip_walk *walk, const clip_frame *frame);
void remove_step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion);

#endif
