/* The passes and the coverage that go out beside the picture, and -keep-luma. */
#ifndef VIDEO_PAINT_OUTPUTS_H
#define VIDEO_PAINT_OUTPUTS_H

#include "clip/method.h"

#define PAINT_COVERAGE_SAMPLES 64 /* along a side of the frame, for the untracked share */
#define PAINT_NNF_PASSES (FSY_PASS_BIT(FSY_PASS_TRUST) | FSY_PASS_BIT(FSY_PASS_STMAP))

/* A frame as one key sees it. The last two are needed only for PAINT_NNF_PASSES. */
typedef struct paint_view {
    const gpu_texture *image, *error, *nnf, *tracked;
} paint_view;

/* The wanted passes and the coverage. `choice` is as in blend.h. */
void paint_fill_passes(const clip *clip, paint_view earlier, paint_view later,
                       const gpu_texture *choice, int node_size, clip_outputs *outputs);

/* A new texture with the picture's colours and the frame's brightness. */
gpu_texture *paint_keep_luma(const clip *clip, clip_picture painted, const clip_frame *frame,
                             int step);

void paint_emit_key(const clip *clip, const clip_key *key, clip_outputs *outputs);

#endif
