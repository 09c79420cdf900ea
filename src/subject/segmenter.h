/* Follows one object from frame to frame, as a probability from 0 to 1 that each pixel shows it. */
#ifndef SUBJECT_SEGMENTER_H
#define SUBJECT_SEGMENTER_H

#include "subject/facts.h"

typedef struct subject_segmenter {
    subject_facts facts;
    gpu_texture *probability;
    gpu_texture *later;   /* the probability of the backward walk, if the caller spools it */
    gpu_texture *key;     /* the key's patch descriptors, each with its label */
    gpu_texture *matches; /* the NNFs into the key's object (xy) and its background (zw) */
    gpu_texture *history; /* a moving average of the probability, along the flow */
    gpu_texture *plate;   /* the background as last seen, and its confidence (a) */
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
    rect part;                    /* where the object may be */
    gpu_texture *layers, *camera; /* from subject_find_layers() */
    gpu_texture *resemblance;     /* to the key's object: log odds (x), and the match's error (y) */
    gpu_pair odds;                /* the log odds of the object, in front */
} subject_step_context;

/* The same step in three, for a caller with cues of its own. The first finds the odds, the second
 * turns them into the probability, and the third learns from that. */
subject_step_context subject_segmenter_begin_step(subject_segmenter *segmenter,
                                                  const subject_scene *scene);
void subject_segmenter_decide(const subject_step_context *step);
void subject_segmenter_end_step(subject_step_context *step);

#endif
