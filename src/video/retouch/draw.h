/* Draws the edits over a frame, and makes the passes. */
#ifndef VIDEO_RETOUCH_DRAW_H
#define VIDEO_RETOUCH_DRAW_H

#include "video/retouch/region.h"

/* One key's regions, each with its surface in this frame. */
typedef struct retouch_side {
    const retouch_regions *regions;
    const retouch_surface *surfaces; /* NULL for the regions' own */
    float weight;
    float opacity; /* only of fixes */
} retouch_side;

/* The weights add up to 1. The second side has no regions unless the frame lies between two keys.
 */
void retouch_draw(const clip *clip, const retouch_side sides[2], const clip_frame *frame,
                  clip_outputs *outputs);

#endif
