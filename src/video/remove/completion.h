/* Completes the flow across the hole. */
#ifndef VIDEO_REMOVE_COMPLETION_H
#define VIDEO_REMOVE_COMPLETION_H

#include "clip/motion.h"
#include "flow/global_motion.h"

/* Each is resampled once for all the pixels that draw on it. */
#define REMOVE_KEPT_FRAMES 6

typedef struct remove_fields {
    global_motion camera;
    float tolerance;    /* as in shaders/remove/motion.glsl */
    gpu_texture *cells; /* from shaders/remove/fields.glsl; the caller releases it */
    rect bounds;        /* of the hole; no width if there is none */
    int least_used;     /* of the kept frames, by `places` */
} remove_fields;

remove_fields remove_find_fields(const clip *clip, const clip_frame *frame,
                                 const clip_frame *previous, const clip_motion *motion,
                                 const gpu_texture *places);

#endif
