/* Follows one object from frame to frame, as a probability from 0 to 1 that each pixel shows it. */
#ifndef SUBJECT_SEGMENTER_H
#define SUBJECT_SEGMENTER_H

#include "subject/scene.h"

/* What the host knows of an object, in the scene's pixels. A texture holds it between frames. */
typedef struct subject_facts {
    int is_active;     /* a key has shown the object */
    rect key_box, box; /* around it in the key, and where it was last seen */
    int has_key;       /* the walk has passed one, if only an empty one */
    float velocity[2]; /* back to the last frame */
    float usual_area;
    float key_resemblance, usual_match_error; /* see shaders/subject/log_odds.glsl */
    int frames_hidden;                        /* for the most part */
    float doubt;                              /* as in fsy_frame */
    float distance; /* from the key in frames, of which a doubtful one counts for more */
} subject_facts;

typedef struct subject_segmenter {
    subject_facts facts;
    gpu_texture *probability;
    gpu_texture *later;   /* the probability of the backward walk, if the caller spools it */
    gpu_texture *key;     /* descriptors: see shaders/subject/descriptor.glsl */
    gpu_texture *matches; /* see shaders/subject/patchmatch.glsl */
    gpu_texture *history; /* see shaders/subject/history.glsl */
    gpu_texture *plate;   /* see shaders/subject/plate.glsl */
} subject_segmenter;

/* With no object to follow. */
void subject_segmenter_start(subject_segmenter *segmenter, const subject_scene *scene,
                             clip_walk *walk);

/* Takes the scene's frame as the key, once `probability` and `matches` have been seeded from it. */
void subject_segmenter_take_key(subject_segmenter *segmenter, const subject_scene *scene);

/* Follows the object onto the scene's frame. */
void subject_segmenter_step(subject_segmenter *segmenter, const subject_scene *scene);

/* One frame's work on one object. */
typedef struct subject_step_context {
    subject_segmenter *segmenter;
    const subject_scene *scene;
    gpu *gpu;
    rect part;                                  /* where the object may be */
    gpu_texture *layers, *camera, *resemblance; /* see shaders/subject/log_odds.glsl */
    gpu_pair odds;                              /* the result of that pass, in front */
} subject_step_context;

/* The same step in three, for a caller with cues of its own. The first finds the odds, the second
 * turns them into the probability, and the third learns from that. */
subject_step_context subject_segmenter_begin_step(subject_segmenter *segmenter,
                                                  const subject_scene *scene);
void subject_segmenter_decide(const subject_step_context *step);
void subject_segmenter_end_step(subject_step_context *step);

#endif
