/* Joins the strokes that the seams between pieces cut, with a shock filter. */
#ifndef VIDEO_PAINT_SHOCK_FILTER_H
#define VIDEO_PAINT_SHOCK_FILTER_H

#include "track/tracker.h"

/* A new texture of structure tensors at the nodes: xx - yy, 2 xy and xx + yy. */
gpu_texture *paint_find_tensors(const tracker *tracker, const gpu_texture *picture,
                                const char *defines);

typedef struct paint_seams {
    const gpu_texture *nnf, *linedness;
    gpu_tiles seamless;
} paint_seams;

/* `voted` is premultiplied, and the target gets straight alpha. */
void paint_shock_filter(const tracker *tracker, const gpu_texture *voted, int channels,
                        paint_seams seams, gpu_texture *target);

#endif
