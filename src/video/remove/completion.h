/* Flow completion: the camera's motion is fitted, and the residual is interpolated across the hole
 * by push-pull. */
#ifndef VIDEO_REMOVE_COMPLETION_H
#define VIDEO_REMOVE_COMPLETION_H

#include "clip/motion.h"
#include "flow/global_motion.h"

/* Earlier pictures that a walk keeps. Each costs a pass at every step. */
#define REMOVE_REFERENCES 6

typedef struct remove_completion {
    global_motion camera;
    float tolerance; /* pixels: residuals that differ by less belong to one surface */
    /* At each cell, the motion beyond the camera's: the background's (xy), and the nearest
     * surface's (zw). The caller releases it. */
    gpu_texture *residuals;
    rect bounds;    /* of the hole; no width if there is none */
    int least_used; /* of the references, by `sources` */
} remove_completion;

remove_completion remove_complete_flow(const clip *clip, const clip_frame *frame,
                                       const clip_frame *previous, const clip_motion *motion,
                                       const gpu_texture *sources);

#endif
