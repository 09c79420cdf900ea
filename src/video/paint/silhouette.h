/* The subject's outline as a distance, in the key and in each frame: see
 * shaders/paint/silhouette.glsl.
 */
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

/* Fills `rim`: see shaders/paint/rim.glsl. `paint` is the key with its alpha multiplied in. */
void paint_find_rim(const tracker *tracker, const gpu_texture *distance, const gpu_texture *paint,
                    gpu_texture *rim);

/* New textures: see shaders/paint/widen.glsl. */
typedef struct paint_widened {
    gpu_texture *offsets, *motion;
} paint_widened;

paint_widened paint_widen(const tracker *tracker, const gpu_texture *offsets,
                          const gpu_texture *distance, const gpu_texture *confidence);

#endif
