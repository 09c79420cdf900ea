/* Cuts the hole out of a frame before anything else looks at it. */
#ifndef VIDEO_REMOVE_HOLE_H
#define VIDEO_REMOVE_HOLE_H

#include "clip/cells.h"

/* A frame whose `mask` is as in shaders/remove/common.glsl, whose `colour` is straight RGBA with a
 * wash in the hole, and whose `edited` is the frame as it was given. */
clip_frame remove_read_frame(const clip *clip, int number, int step);

/* Motion and light are measured in cells that grow with the frame. */
gpu_uniform remove_cell_side(const clip *clip);
gpu_texture *remove_acquire_cells(const clip *clip, const char *label);

#endif
