/* Grows, shrinks and feathers a matte. */
#ifndef VIDEO_ROTO_EDGE_H
#define VIDEO_ROTO_EDGE_H

#include "gpu/gpu.h"

/* Replaces the matte, whose opacity is in that component. A negative radius erodes it. */
void roto_dilate(gpu *gpu, gpu_texture **matte, int component, float radius);

/* Replaces a matte of colours over black, and opacity, as the parameters ask. */
void roto_shape_edge(gpu *gpu, const fsy_video_params *params, gpu_texture **matte);

#endif
