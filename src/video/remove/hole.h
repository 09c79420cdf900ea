/* Cuts the hole out of a frame before anything else looks at it. */
#ifndef VIDEO_REMOVE_HOLE_H
#define VIDEO_REMOVE_HOLE_H

#include "clip/cells.h"

/* A frame whose `mask` marks what is removed (red) and the hole, which is a little wider (green).
 * Its `colour` is straight RGBA with the hole smoothly covered, and `edited` is as it was given. */
clip_frame remove_read_frame(const clip *clip, int number, int step);

/* Motion and gain are measured in cells that grow with the frame. */
gpu_uniform remove_cell_side(const clip *clip);
gpu_texture *remove_acquire_cells(const clip *clip, const char *label);

#endif
