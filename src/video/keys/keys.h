/* Picks the frames to paint: fsy_pick_keys(). Arguments are taken as already checked. */
#ifndef VIDEO_KEYS_KEYS_H
#define VIDEO_KEYS_KEYS_H

#include "clip/inputs.h"

/* Returns how many, or 0 after a failure. `coverage` is the share of pixels that a key shows. */
int keys_pick(const clip *clip, int count, int *keys, float *coverage);

#endif
