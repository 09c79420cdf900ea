/* Where fixes differ from a retouch: they are followed in the footage, but laid over the paint. */
#ifndef VIDEO_RETOUCH_FIX_H
#define VIDEO_RETOUCH_FIX_H

#include "clip/method.h"

static inline bool retouch_is_fix(const clip *clip)
{
    return clip->facts.results_like == FSY_INPUT_STYLED;
}

/* As `read` in clip_method. */
clip_frame fix_read_frame(const clip *clip, int number, int step);

/* From 0 to 1: the fixes of the walk's key, and of the next, fade out just before they end. */
void fix_opacities(const clip_walk *walk, int frame, float opacities[2]);

#endif
