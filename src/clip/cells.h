/* Small float textures with a texel for each square of a frame's pixels. */
#ifndef CLIP_CELLS_H
#define CLIP_CELLS_H

#include "clip/inputs.h"

/* GPU_RGBA32F, for squares of `side` pixels. */
gpu_texture *clip_acquire_cells(const clip *clip, const char *label, int side);

/* Replaces values that are multiplied by their weights with sums over the whole texture, in which
 * each doubling of distance counts `share` times as much. Divided by the weights, spread likewise,
 * they fill holes of any size smoothly from their nearest rim. */
void clip_spread(gpu *gpu, gpu_texture **sums, float share);

#endif
