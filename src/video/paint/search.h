/* Synthesises the places that tracking cannot explain. */
#ifndef VIDEO_PAINT_SEARCH_H
#define VIDEO_PAINT_SEARCH_H

#include "synth/synth.h"
#include "video/paint/guides.h"

/* All at the tracker's nodes. */
typedef struct paint_search {
    const clip *clip;
    const clip_key *key;
    const tracker *tracker;
    gpu_texture *strokes, *wash; /* see shaders/paint/strokes.glsl */
    paint_guides key_guides;     /* until the first step, which finds the key's layers */
    synth_source *source;
    int extra_channels[FSY_MAX_EXTRA_GUIDES];

    gpu_texture *shown;   /* see shaders/paint/settle.glsl and knit.glsl */
    gpu_texture *anchors; /* see shaders/paint/knit.glsl */
} paint_search;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame);

/* After the tracker's step. */
void paint_search_step(paint_search *self, const clip_frame *frame);
void paint_search_release(paint_search *self);

/* The uniform of that name: the colour guide's share of the built-in weights. */
gpu_uniform paint_colour_share(const fsy_video_params *params);

#endif
