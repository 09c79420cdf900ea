/* The clean plate: scenery that the key paints on a plain backdrop is inpainted behind the subject,
 * once for a walk. */
#ifndef VIDEO_PAINT_PLATE_H
#define VIDEO_PAINT_PLATE_H

#include "video/paint/source.h"

/* The offsets to the inpainted paint, and the backdrop's colour. NULL unless that is plain. */
typedef struct paint_plate {
    gpu_texture *offsets, *backdrop;
} paint_plate;

/* The walk's state owns the textures. */
void paint_plate_start(paint_plate *self, clip_walk *walk, const paint_source *source,
                       const gpu_texture *key_silhouette, const gpu_texture *rim);

/* A new texture: the tracker's offsets, and the plate's where it shows. NULL with no plate. */
gpu_texture *paint_apply_plate(const paint_plate *self, const tracker *tracker,
                               const gpu_texture *silhouette);

#endif
