/* Hides the seams between pieces of a soft painting: see shaders/paint/feather.glsl. */
#ifndef VIDEO_PAINT_FEATHER_H
#define VIDEO_PAINT_FEATHER_H

#include "video/paint/search.h"

typedef struct paint_feather {
    gpu_texture *softness; /* by cell */
    gpu_texture *tones; /* the key at the nodes, without its strokes; NULL if none of it is soft */
    float flat_share;   /* of the key, which is flat colour */
} paint_feather;

/* `tensors` are the key's, and `to_luma` is its grade's. The walk's state owns the textures. */
void paint_feather_start(paint_feather *self, clip_walk *walk, const gpu_texture *tensors,
                         const gpu_texture *to_luma);

/* A new texture at the nodes, after the search's step. NULL if there is nothing to add. */
gpu_texture *paint_feather_step(const paint_feather *self, const paint_search *search,
                                const paint_guides *guides);

#endif
