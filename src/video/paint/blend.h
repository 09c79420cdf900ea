/* Joins the results from two keys, frame by frame from the earlier key to the later. */
#ifndef VIDEO_PAINT_BLEND_H
#define VIDEO_PAINT_BLEND_H

#include "gpu/gpu.h"

typedef struct paint_side {
    const gpu_texture *image, *error; /* see shaders/paint/error.glsl */
} paint_side;

typedef struct paint_blend {
    paint_side earlier, later;
    int channels;
    int index, length; /* of this frame after the earlier key, and of the later key */
} paint_blend;

/* A choice is GPU_R8: 0 where the earlier key paints a pixel, 1 where the later does. This moves
 * the last frame's choice on to this frame, along the tracker's motion. */
void paint_choose(gpu *gpu, const paint_blend *blend, const gpu_texture *motion, int node_size,
                  gpu_texture **choice);

/* A new texture with the chosen sides' detail over a mix of both sides' colour. */
gpu_texture *paint_join(gpu *gpu, const paint_blend *blend, const gpu_texture *choice);

#endif
