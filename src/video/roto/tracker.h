/* Follows one object from frame to frame, as a belief from 0 to 1 that each pixel shows it. */
#ifndef VIDEO_ROTO_TRACKER_H
#define VIDEO_ROTO_TRACKER_H

#include "video/roto/scene.h"

/* What the host knows of an object, in the scene's pixels. A texture holds it between frames. */
typedef struct roto_facts {
    int is_active;     /* a key has shown the object */
    rect key_box, box; /* around it in the key, and where it was last seen */
    int has_key;       /* the walk has passed one, if only an empty one */
    float velocity[2]; /* back to the last frame */
    float usual_area;
    float key_fit, usual_miss; /* see shaders/roto/weigh.glsl */
    int frames_hidden;         /* for the most part */
    float doubt;               /* as in fsy_frame */
    float distance;            /* from the key in frames, of which a doubtful one counts for more */
} roto_facts;

typedef struct roto_tracker {
    roto_facts facts;
    gpu_texture *belief;
    gpu_texture *later;   /* the belief of the backward walk */
    gpu_texture *key;     /* descriptors: see shaders/roto/descriptor.glsl */
    gpu_texture *matches; /* see shaders/roto/match.glsl */
    gpu_texture *history; /* see shaders/roto/history.glsl */
    gpu_texture *plate;   /* see shaders/roto/plate.glsl */
} roto_tracker;

/* With no object to follow. */
void roto_tracker_start(roto_tracker *tracker, const roto_scene *scene, clip_walk *walk);

/* Takes the scene's frame as the key, once `belief` and `matches` have been seeded from it. */
void roto_tracker_take_key(roto_tracker *tracker, const roto_scene *scene);

/* Follows the object onto the scene's frame. */
void roto_tracker_step(roto_tracker *tracker, const roto_scene *scene);

#endif
