/* Keeps the frames of the backward walk: with the caller, or else in memory. */
#ifndef CLIP_SPOOL_H
#define CLIP_SPOOL_H

#include "clip/inputs.h"
#include "clip/state.h"

typedef struct clip_spool {
    clip_saving saving; /* of the latest frame, so that it crosses the bus while the next is made */
    struct held_blob *held;
} clip_spool;

static inline bool clip_spools_outside(const clip *clip)
{
    return clip->video.spool && clip->video.fetch;
}

void clip_spool_put(const clip *clip, clip_spool *spool, clip_saving saving);
void clip_spool_flush(const clip *clip, clip_spool *spool);

/* Frames come back last first, each until the next call. */
fsy_blob clip_spool_fetch(const clip *clip, clip_spool *spool, int frame);
void clip_spool_release(gpu *gpu, clip_spool *spool);

#endif
