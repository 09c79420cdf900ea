/* Continues behind the subject a set that the key paints on a plain backdrop, once for a walk. */
#ifndef VIDEO_PAINT_PLATE_H
#define VIDEO_PAINT_PLATE_H

#include "video/paint/source.h"

/* The outputs of shaders/paint/plate.glsl. Both are NULL unless the backdrop is plain. */
typedef struct paint_plate {
    gpu_texture *offsets, *backdrop;
} paint_plate;

/* The walk's state owns the textures. */
void paint_plate_start(paint_plate *self, clip_walk *walk, const paint_source *source,
                       const gpu_texture *key_silhouette, const gpu_texture *rim);

/* A new texture like the tracker's offsets, or NULL: see shaders/paint/apply_plate.glsl. */
gpu_texture *paint_apply_plate(const paint_plate *self, const tracker *tracker,
                               const gpu_texture *silhouette);

#endif
