/* What the search keeps from frame to frame. */
#ifndef VIDEO_PAINT_SEARCH_STATE_H
#define VIDEO_PAINT_SEARCH_STATE_H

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

#endif
