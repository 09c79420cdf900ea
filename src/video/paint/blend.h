/* Joins the results from two keys, frame by frame from the earlier key to the later. */
#ifndef VIDEO_PAINT_BLEND_H
#define VIDEO_PAINT_BLEND_H

#include "track/tracker.h"
#include "video/paint/outputs.h"

typedef struct paint_blend {
    const clip_walk *walk;
    const tracker *tracker;
    /* GPU_R8: 0 where the earlier key paints a pixel, 1 where the later does. */
    gpu_texture *choice;
    gpu_texture *gaps; /* by cell: the flow between the two pictures, and which is better */
} paint_blend;

/* The walk's state owns the textures. */
void paint_blend_start(paint_blend *self, clip_walk *walk, const tracker *tracker);

/* After the tracker's step. Returns a new texture. */
gpu_texture *paint_blend_step(paint_blend *self, paint_view earlier, paint_view later, int frame);

#endif
