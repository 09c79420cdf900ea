/* The key's side of the search. Where a node is wider than a pixel, the source has two points for
 * each node's spacing, so that lines can join exactly. */
#ifndef VIDEO_PAINT_SOURCE_H
#define VIDEO_PAINT_SOURCE_H

#include "synth/synth.h"
#include "video/paint/guides.h"

typedef struct paint_source {
    const tracker *tracker;
    const clip_key *key;
    int subdivision;
    gpu_texture *paint;        /* the key at the points, premultiplied */
    gpu_texture *detail_layer; /* what the search compares in its place */
    paint_guides guides;       /* at the nodes */
    synth_source *packed;
    /* From 1, where the paint follows the footage's colours, up: how little those tell of it. */
    float ambiguity;
    paint_medium medium;
    /* Multiplies the weights of the footage's and the user's guides, and divides the temporal. */
    float fidelity;
} paint_source;

/* Takes over the guides. */
paint_source paint_source_create(const tracker *tracker, const clip_key *key, paint_guides guides,
                                 paint_medium medium);
void paint_source_release(paint_source *source);

/* Runs a pass that includes shaders/paint/guide_error.glsl, with a frame's own guides. */
void paint_run_with_guide_error(const paint_source *source, const paint_guides *own, gpu_pass pass);

#endif
