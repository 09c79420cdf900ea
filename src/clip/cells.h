/* Small float textures with a texel for each square of a frame's pixels. */
#ifndef CLIP_CELLS_H
#define CLIP_CELLS_H

#include "clip/inputs.h"

/* GPU_RGBA32F, for squares of `side` pixels. */
gpu_texture *clip_acquire_cells(const clip *clip, const char *label, int side);

#endif
