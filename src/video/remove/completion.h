/* Flow completion: the camera's motion is fitted, and the last step foretells the residual. How
 * that has changed around the hole is interpolated across it by push-pull. */
#ifndef VIDEO_REMOVE_COMPLETION_H
#define VIDEO_REMOVE_COMPLETION_H

#include "clip/motion.h"
#include "flow/global_motion.h"

/* Earlier pictures that a walk keeps. Each costs a pass at every step. */
#define REMOVE_REFERENCES 6

typedef struct remove_completion {
    global_motion camera;
    float tolerance;      /* pixels: residuals that differ by less belong to one surface */
    float parallax_scale; /* from the last step's residuals to this one's */
    rect bounds;          /* of the hole; no width if there is none */
    int least_used;       /* of the references, by `sources` */
} remove_completion;

/* Replaces the last step's `residuals` with this one's. At each cell, they are the motion beyond
 * the camera's: the background's (xy), and the nearest surface's (zw). */
remove_completion remove_complete_flow(const clip *clip, const clip_frame *frame,
                                       const clip_frame *previous, const clip_motion *motion,
                                       const gpu_texture *sources, gpu_texture **residuals);

#endif
