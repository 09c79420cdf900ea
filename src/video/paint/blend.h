/* Joins the results from two keys, frame by frame from the earlier key to the later. */
#ifndef VIDEO_PAINT_BLEND_H
#define VIDEO_PAINT_BLEND_H

#include "clip/inputs.h"

typedef struct video_side {
    const gpu_texture *image, *error; /* as in a video_track */
} video_side;

typedef struct video_blend {
    video_side earlier, later;
    int channels;
    int index, length; /* of this frame after the earlier key, and of the later key */
} video_blend;

/* A choice is GPU_R8: 0 where the earlier key paints a pixel, 1 where the later does. This moves
 * the last frame's choice on to this frame. */
void video_choose(gpu *gpu, const video_blend *blend, const video_motion *motion,
                  gpu_texture **choice);

/* A new texture with the chosen sides' detail over a mix of both sides' colour. */
gpu_texture *video_join(gpu *gpu, const video_blend *blend, const gpu_texture *choice);

/* A new texture u for which screening * u - laplacian(u) = source, with no flux across borders. */
gpu_texture *video_solve_poisson(gpu *gpu, const gpu_texture *source, double screening);

#endif
