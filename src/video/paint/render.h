/* Paints a frame's pixels from the offsets at its nodes. */
#ifndef VIDEO_PAINT_RENDER_H
#define VIDEO_PAINT_RENDER_H

#include "video/paint/grade.h"
#include "video/paint/search.h"

typedef struct paint_render {
    const clip_picture *key;
    gpu_texture *key_frame;
    gpu_texture *premultiplied_key; /* NULL if the key itself serves */
    bool is_doubled;
    paint_grade grade;
    gpu_texture *image, *later_image;
    gpu_texture *error, *later_error; /* only a sample, unless a blend or a pass needs it whole */
} paint_render;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_render_start(paint_render *self, clip_walk *walk, const clip_frame *frame);

/* After the search's step, with the survey's linedness. `feathers` are optional. */
void paint_render_step(paint_render *self, const paint_search *search, const gpu_texture *linedness,
                       const gpu_texture *feathers, const clip_frame *frame);

#endif
