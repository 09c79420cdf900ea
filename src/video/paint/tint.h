/* Corrects the colour of the paint that the places give: see shaders/paint/tint.glsl. */
#ifndef VIDEO_PAINT_TINT_H
#define VIDEO_PAINT_TINT_H

#include "video/paint/search.h"

typedef struct paint_tint {
    gpu_texture *wide_luma, *wide_chroma, *fine_luma; /* the key's response, on cells */
    gpu_texture *washed;                              /* see shaders/paint/wash.glsl */
    gpu_texture *tint, *answer;                       /* of the latest frame, at the nodes */
    gpu_texture *plain;                               /* tiles: see shaders/paint/all_plain.glsl */
} paint_tint;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_tint_start(paint_tint *self, clip_walk *walk, const paint_search *search,
                      const clip_frame *frame);

/* After the search's step. */
void paint_tint_step(paint_tint *self, const paint_search *search);

#endif
