/* Joins the strokes that the seams between pieces cut: see shaders/paint/weld.glsl. */
#ifndef VIDEO_PAINT_WELD_H
#define VIDEO_PAINT_WELD_H

#include "track/tracker.h"

/* A new texture at the nodes: see shaders/paint/tensor.glsl. */
gpu_texture *paint_find_tensors(const tracker *tracker, const gpu_texture *picture,
                                const char *defines);

typedef struct paint_seams {
    const gpu_texture *shown, *linedness;
    gpu_tiles seamless;
} paint_seams;

/* `voted` has its alpha multiplied in, and the target gets it straight. */
void paint_weld(const tracker *tracker, const gpu_texture *voted, int channels, paint_seams seams,
                gpu_texture *target);

#endif
