/* Joins the strokes that the seams between pieces cut: see shaders/paint/shock_filter.glsl. */
#ifndef VIDEO_PAINT_SHOCK_FILTER_H
#define VIDEO_PAINT_SHOCK_FILTER_H

#include "track/tracker.h"

/* A new texture at the nodes: see shaders/paint/structure_tensor.glsl. */
gpu_texture *paint_find_tensors(const tracker *tracker, const gpu_texture *picture,
                                const char *defines);

typedef struct paint_seams {
    const gpu_texture *nnf, *linedness;
    gpu_tiles seamless;
} paint_seams;

/* `voted` has its alpha multiplied in, and the target gets it straight. */
void paint_shock_filter(const tracker *tracker, const gpu_texture *voted, int channels,
                        paint_seams seams, gpu_texture *target);

#endif
