/* The motion between a frame and the one before it in a walk: imported, or else estimated. */
#ifndef CLIP_MOTION_H
#define CLIP_MOTION_H

#include "clip/inputs.h"

typedef struct clip_motion {
    gpu_texture *flow;      /* from the frame back to the previous one */
    gpu_texture *onward;    /* from the previous one to the frame */
    gpu_texture *occlusion; /* of `flow` */
    int level; /* of their size and units: the finest of the frames' pyramids, or 0 if imported */
} clip_motion;

/* With `only_flow` the other two textures are NULL. */
clip_motion clip_find_motion(const clip *clip, clip_frame *frame, clip_frame *previous,
                             bool only_flow);

/* Keeps a motion, or none, in a GPU_RGBA16F texture, for a walk the other way to unpack. */
void clip_pack_motion(gpu *gpu, const clip_motion *motion, gpu_texture *packed);
clip_motion clip_unpack_motion(const clip *clip, const gpu_texture *packed, bool only_flow);

void clip_motion_release(gpu *gpu, clip_motion *motion);

#endif
