/* What a layer adds to paint: the key's alpha as its matte, and a front that hides it. */
#ifndef VIDEO_PAINT_LAYER_H
#define VIDEO_PAINT_LAYER_H

#include "track/tracker.h"

/* A new texture of the key's alpha at the nodes, if that marks a solid subject. NULL if the key is
 * opaque, or has only lines or scattered strokes. */
gpu_texture *paint_key_matte(const tracker *tracker, const clip_key *key);

/* Both are at the nodes, and NULL without a front. */
typedef struct paint_front {
    gpu_texture *cover;        /* in the latest frame */
    gpu_texture *key_distance; /* as a silhouette's */
} paint_front;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_front_start(paint_front *self, clip_walk *walk, const tracker *tracker,
                       const clip_frame *frame);
void paint_front_step(const paint_front *self, const tracker *tracker, const clip_frame *frame);

/* A new texture, or NULL without a front. See shaders/paint/hold_out.glsl. */
gpu_texture *paint_hold_out(const paint_front *self, const tracker *tracker,
                            const gpu_texture *offsets, const gpu_texture *silhouette,
                            const gpu_texture *key_silhouette);

#endif
