/* Paints a frame's pixels from the offsets at its nodes. */
#ifndef VIDEO_PAINT_RENDER_H
#define VIDEO_PAINT_RENDER_H

#include "video/paint/tint.h"

typedef struct paint_render {
    gpu_texture *key_frame;
    gpu_texture *key_rows; /* only for a key of 8 bits: see shaders/paint/rows.glsl */
    gpu_texture *image, *later_image;
    gpu_texture *error, *later_error; /* only a sample, unless a blend or a pass needs it whole */
} paint_render;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_render_start(paint_render *self, clip_walk *walk, const clip_frame *frame);

/* After the steps of the search and the tint. */
void paint_render_step(paint_render *self, const paint_search *search, const paint_tint *tint,
                       const clip_frame *frame);

#endif
