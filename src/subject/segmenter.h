/* Follows one object from frame to frame, as a probability from 0 to 1 that each pixel shows it. */
#ifndef SUBJECT_SEGMENTER_H
#define SUBJECT_SEGMENTER_H

#include "subject/facts.h"

/* Of paint's and roto's revisions, how many have the colour model and the poses. */
enum { SUBJECT_MODEL_REVISIONS = 1 };

typedef struct subject_segmenter {
    subject_facts facts;
    gpu_texture *probability;
    gpu_texture *later;        /* the probability of the backward walk, if the caller spools it */
    gpu_texture *key;          /* the key's patch descriptors, each with its label */
    gpu_texture *matches;      /* the NNFs into the key's object (xy) and its background (zw) */
    gpu_texture *history;      /* a moving average of the probability, along the flow */
    gpu_texture *plate;        /* the background as last seen, and its confidence (a) */
    gpu_texture *colour_model; /* see shaders/subject/colour_model.glsl */
    gpu_texture *key_pose,
        *pose; /* one texel each: the object's centre, and the root of its area */
} subject_segmenter;

/* With no object to follow. */
void subject_segmenter_start(subject_segmenter *segmenter, const subject_scene *scene,
                             clip_walk *walk);

/* Takes the scene's frame as the key, once `probability` and `matches` have been seeded from it. */
void subject_segmenter_take_key(subject_segmenter *segmenter, const subject_scene *scene);

/* Makes the colour model and the poses from the probability and the facts, for a checkpoint that
 * lacks them. */
void subject_segmenter_restore_models(subject_segmenter *segmenter, const subject_scene *scene);

/* Smooths the log odds in front, which it uses up, into a probability. Outside `part` that is 0. */
void subject_smooth_odds(const subject_scene *scene, gpu_pair odds, rect part, bool reaches_far,
                         gpu_texture *probability);

/* One frame's work on one object. */
typedef struct subject_step_context {
    subject_segmenter *segmenter;
    const subject_scene *scene;
    gpu *gpu;
    rect part;                    /* where the object may be */
    gpu_texture *layers, *camera; /* from subject_find_layers() */
    gpu_texture *resemblance;     /* to the key's object: log odds (x), and the match's error (y) */
    gpu_pair odds;                /* the log odds of the object, in front */
} subject_step_context;

/* These follow the object onto the scene's frame. The first finds the odds, to which a caller may
 * add cues, the second turns them into the probability, and the third learns from that. */
subject_step_context subject_segmenter_begin_step(subject_segmenter *segmenter,
                                                  const subject_scene *scene);
void subject_segmenter_decide(const subject_step_context *step);
void subject_segmenter_end_step(subject_step_context *step);

#endif
