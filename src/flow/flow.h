/* Dense optical flow: Dense Inverse Search (Kroeger et al., 2016) with variational refinement.
 * A flow is a float texture whose xy is where each pixel of one frame is in the other, in pixels
 * right and down. */
#ifndef FLOW_FLOW_H
#define FLOW_FLOW_H

#include "gpu/gpu.h"

#define FLOW_MAX_LEVELS 12

/* Floats on a 0..255 scale. */
typedef struct flow_level {
    gpu_texture *grey;
    gpu_texture *slopes; /* grey again, and its x and y derivatives */
} flow_level;

/* What the estimator needs of one frame, which can then take part in any number of pairs. */
typedef struct flow_pyramid {
    int level_count;
    flow_level levels[FLOW_MAX_LEVELS]; /* the finest first, each half the size of the last */
} flow_pyramid;

typedef struct flow_settings {
    int finest_searched; /* below this level the flow is enlarged, and linearised once at most */
    int finest_refined;  /* below this level it is only enlarged */
    int descents;        /* Gauss-Newton steps a search */
    int warps;           /* times a level that the variational energy is linearised */
    int relaxations;     /* sweeps over each linear system */
} flow_settings;

flow_settings flow_plan(fsy_preset preset, int width, int height);

/* A new RGBA texture of a checked frame, of its depth, with any alpha multiplied in. */
gpu_texture *flow_upload_frame(gpu *gpu, const char *label, const fsy_image *frame);

flow_pyramid flow_pyramid_create(gpu *gpu, const gpu_texture *frame);
void flow_pyramid_release(gpu *gpu, flow_pyramid *pyramid);

/* Each of these returns a new texture of the frames' size. */
gpu_texture *flow_estimate(gpu *gpu, const flow_pyramid *from, const flow_pyramid *to,
                           const flow_settings *settings);
gpu_texture *flow_invert(gpu *gpu, const gpu_texture *flow);

/* GPU_R8: 1 where `flow` leaves the frame or `reverse` does not lead back, 0 where it does. */
gpu_texture *flow_occlusion(gpu *gpu, const gpu_texture *flow, const gpu_texture *reverse);

#endif
