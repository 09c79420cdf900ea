/* Hides the seams between pieces of a soft painting, by blending their base layers. */
#ifndef VIDEO_PAINT_FEATHER_H
#define VIDEO_PAINT_FEATHER_H

#include "video/paint/search.h"
#include "video/paint/survey.h"

typedef struct paint_feather {
    const gpu_texture *softness; /* the survey's */
    gpu_texture *tones; /* the key at the nodes, without its strokes; NULL if none of it is soft */
} paint_feather;

/* The walk's state owns the texture. */
void paint_feather_start(paint_feather *self, clip_walk *walk, const tracker *tracker,
                         const paint_survey *survey);

/* A new texture at the nodes, after the search's step. NULL if there is nothing to add. */
gpu_texture *paint_feather_step(const paint_feather *self, const paint_search *search,
                                const paint_guides *guides);

#endif
