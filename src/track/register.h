/* Advection, and Lucas-Kanade registration against the key's frame, which keeps the errors of the
 * flow from adding up. */
#ifndef TRACK_REGISTER_H
#define TRACK_REGISTER_H

#include "gpu/gpu.h"

#define TRACK_CELL 4 /* nodes along a cell's side; a test holds the shaders' CELL to it */

/* This frame and the key's, at the nodes, and the gain between them. */
typedef struct track_frames {
    const gpu_texture *colour, *gradients, *key_colour, *key_gradients, *gain;
} track_frames;

gpu_texture *track_acquire_cells(gpu *gpu, const char *label, const gpu_texture *nodes);

/* Each of these puts a new texture in place of `*field`. `spacing` is the motion's, in nodes, and
 * `caution` says how much grain shortens the step. */
void track_advect(gpu *gpu, gpu_texture **field, const gpu_texture *motion, int spacing);
void track_register(gpu *gpu, const track_frames *frames, double caution, gpu_texture **field);

#endif
