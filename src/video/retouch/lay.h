/* Lays patches over a frame, and makes the passes. */
#ifndef VIDEO_RETOUCH_LAY_H
#define VIDEO_RETOUCH_LAY_H

#include "video/retouch/patch.h"

/* One key's patches, each with its surface in this frame. */
typedef struct retouch_side {
    const retouch_patches *patches;
    const retouch_surface *surfaces; /* NULL for the patches' own */
    float weight;
} retouch_side;

/* The weights add up to 1. The second side has no patches unless the frame lies between two keys.
 */
void retouch_lay(const clip *clip, const retouch_side sides[2], const clip_frame *frame,
                 clip_outputs *outputs);

#endif
