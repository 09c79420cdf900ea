/* Cuts the hole out of a frame before anything else looks at it. */
#ifndef VIDEO_REMOVE_HOLE_H
#define VIDEO_REMOVE_HOLE_H

#include "clip/cells.h"

/* A frame whose `mask` is as shaders/remove/common.glsl describes it.
 * Its `colour` is straight RGBA with the hole smoothly covered, and `edited` is as it was given. */
clip_frame remove_read_frame(const clip *clip, int number, int step);

/* The mean level outside the hole. */
float remove_brightness(const clip *clip, const clip_frame *frame);

/* In pixels: the band around the hole in which a traced mask may have missed a part. */
int remove_band(const clip *clip);

/* Motion and gain are measured in cells that grow with the frame. */
gpu_uniform remove_cell_side(const clip *clip);
gpu_texture *remove_acquire_cells(const clip *clip, const char *label);

#endif
