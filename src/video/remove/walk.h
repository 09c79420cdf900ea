/* What one walk knows of the background. It carries source coordinates in a few earlier pictures,
 * not colours, so a pixel is not blurred by resampling at each step. */
#ifndef VIDEO_REMOVE_WALK_H
#define VIDEO_REMOVE_WALK_H

#include "clip/method.h"
#include "video/remove/step.h"

void remove_start(clip_walk *walk, const clip_frame *frame);
void remove_step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion);

#endif
