/* The signed distance from the subject's outline, positive outside. Its unit is the band: the strip
 * around the subject in which paint may belong to it. */
#ifndef VIDEO_PAINT_SILHOUETTE_H
#define VIDEO_PAINT_SILHOUETTE_H

#include "video/paint/guides.h"

/* All at the nodes. */
typedef struct paint_silhouette {
    gpu_texture *distance;
    gpu_texture *guide;
} paint_silhouette;

/* New textures, from a matte of the nodes' size. */
paint_silhouette paint_trace_silhouette(const tracker *tracker, const gpu_texture *matte);

/* Sets `rim` to 1 where the key's paint is the subject's. `paint` is the premultiplied key. */
void paint_find_rim(const tracker *tracker, const gpu_texture *distance, const gpu_texture *paint,
                    gpu_texture *rim);

/* New textures, in which the subject's offsets and motion extend over the band. */
typedef struct paint_widened {
    gpu_texture *offsets, *motion;
} paint_widened;

paint_widened paint_widen(const tracker *tracker, const gpu_texture *offsets,
                          const gpu_texture *distance, const gpu_texture *confidence);

#endif
