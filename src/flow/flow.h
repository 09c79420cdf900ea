/* Dense optical flow: see docs/flow.md.
 * The method is PatchMatch from coarse to fine, then variational refinement and a weighted median.
 * A flow is a float texture whose xy is where each pixel of one frame is in the other, in pixels
 * right and down. */
#ifndef FLOW_FLOW_H
#define FLOW_FLOW_H

#include "base/curve.h"
#include "gpu/gpu.h"

#define FLOW_MAX_LEVELS 12

/* Motion caches hash it. Change it whenever a clip's flow changes. */
#define FLOW_REVISION "flow 5"

/* Half floats on a 0..255 scale. */
typedef struct flow_level {
    gpu_texture *grey;      /* in the first component; the next two are chroma */
    gpu_texture *gradients; /* grey again, and its x and y derivatives */
} flow_level;

/* What the estimator needs of one frame, which can then take part in any number of pairs. */
typedef struct flow_pyramid {
    int level_count;
    int finest;                         /* the levels below it are empty */
    flow_level levels[FLOW_MAX_LEVELS]; /* the finest first, each half the size of the last */
    int searched;                       /* the level that was last given to flow_pyramid_finish() */
    flow_level smooth[FLOW_MAX_LEVELS]; /* the search's own levels above that, free of moire */
} flow_pyramid;

/* At one level of the pyramid. */
typedef struct flow_effort {
    int rounds;  /* of the search; at least 1 */
    int samples; /* at random, each round but the first, for a patch that nothing else fits */
    int warps;   /* variational steps */
    int sweeps;  /* in each of those */
} flow_effort;

typedef struct flow_settings {
    int finest_searched; /* below this level the flow is only enlarged */
    flow_effort finest, coarser;
    float agreed_pixels; /* motions this close together are averaged, sparing the median */
} flow_settings;

/* For flow that is itself the result, and a quicker plan for each step of a clip. */
flow_settings flow_plan(fsy_preset preset, int width, int height);
flow_settings flow_plan_clip(fsy_preset preset, int width, int height);

/* A new RGBA texture of a checked frame, of its depth, with any alpha multiplied in. */
gpu_texture *flow_upload_frame(gpu *gpu, const char *label, const fsy_image *frame,
                               transfer_curve curve);

/* A new RGBA texture of a picture with other than three channels, with any alpha multiplied in. */
gpu_texture *flow_flatten(gpu *gpu, const char *label, const gpu_texture *picture, int channels,
                          fsy_depth depth);

flow_pyramid flow_pyramid_create(gpu *gpu, const gpu_texture *frame, int finest);

/* The same in steps, for a frame that may need little of it. The first keeps no level finer than
 * `finest`. The second makes one level whole, and the third readies it as the finest level of a
 * search. */
flow_pyramid flow_pyramid_begin(gpu *gpu, const gpu_texture *frame, int finest);
void flow_pyramid_add_level(gpu *gpu, flow_pyramid *pyramid, int level);
void flow_pyramid_finish(gpu *gpu, flow_pyramid *pyramid, int level);
void flow_pyramid_release(gpu *gpu, flow_pyramid *pyramid);

/* New textures of a level's size, and in its pixels. They are GPU_RG32F at level 0, and above it
 * GPU_RGBA32F with the change of luma in z. */
typedef struct flow_pair {
    gpu_texture *forward, *backward;
} flow_pair;

/* The flow at flow_searched_level(), for which both pyramids must be finished. It depends only on
 * its arguments, and swapping the frames swaps the results exactly. */
flow_pair flow_search_both(gpu *gpu, const flow_pyramid *first, const flow_pyramid *second,
                           const flow_settings *settings);
int flow_searched_level(const flow_pyramid *pyramid, const flow_settings *settings);

/* An empty flow of that level. */
gpu_texture *flow_acquire(gpu *gpu, const flow_pyramid *pyramid, int level);

/* Replaces a flow of `level` with one of the pyramids' finest. */
void flow_enlarge(gpu *gpu, const flow_pyramid *from, const flow_pyramid *to, int level,
                  gpu_texture **flow);

/* Finishes the pyramids, searches, and enlarges both flows. */
flow_pair flow_estimate_both(gpu *gpu, flow_pyramid *first, flow_pyramid *second,
                             const flow_settings *settings);

/* Each of these returns a new texture of the flow's size. */
gpu_texture *flow_invert(gpu *gpu, const gpu_texture *flow);

/* GPU_R8: 1 where `flow` leaves the frame or `reverse` does not lead back, 0 where it does. */
gpu_texture *flow_occlusion(gpu *gpu, const gpu_texture *flow, const gpu_texture *reverse,
                            int level);

#endif
