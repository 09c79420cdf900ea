/* Synthesises the places that tracking cannot explain. */
#ifndef VIDEO_PAINT_SEARCH_H
#define VIDEO_PAINT_SEARCH_H

#include "video/paint/search_state.h"

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame);

/* After the tracker's step. */
void paint_search_step(paint_search *self, const clip_frame *frame);

/* The uniform of that name: the colour guide's share of the built-in weights. */
gpu_uniform paint_colour_share(const fsy_video_params *params);

#endif
