/* Synthesises the places that tracking cannot explain. */
#ifndef VIDEO_PAINT_SEARCH_H
#define VIDEO_PAINT_SEARCH_H

#include "video/paint/match.h"
#include "video/paint/tiles.h"

/* All at the tracker's nodes. */
typedef struct paint_search {
    const clip *clip;
    const tracker *tracker;
    paint_source source;
    gpu_texture *strokes, *wash; /* see shaders/paint/strokes.glsl */
    gpu_texture *key_steer;
    gpu_texture *vetoed;          /* only with a mask or extra guides */
    const gpu_texture *tracked;   /* that, or the tracker's offsets */
    gpu_texture *tracked_tiles;   /* see shaders/paint/all_tracked.glsl */
    gpu_texture *shown, *anchors; /* see shaders/paint/settle.glsl and knit.glsl */
    uint64_t chain;               /* see recall.h */
} paint_search;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame);

/* After the tracker's step. */
void paint_search_step(paint_search *self, const clip_frame *frame);

/* The uniform of that name: the colour guide's share of the built-in weights. */
gpu_uniform paint_colour_share(const fsy_video_params *params);

#endif
