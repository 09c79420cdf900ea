/* Finds what moves on its own in a key's frame, and follows its silhouette: see docs/subject.md. */
#ifndef SUBJECT_SUBJECT_H
#define SUBJECT_SUBJECT_H

#include "subject/outline.h"
#include "subject/saliency.h"

/* What the host knows of the subject. A texture has a copy, for checkpoints. */
typedef struct subject_saved_facts {
    subject_facts facts;
    int plainness; /* of the key's backdrop */
    int frame;
} subject_saved_facts;

typedef struct subject {
    /* All three are GPU_R8 at the nodes. */
    gpu_texture *key_matte; /* 1 on the subject and a half on its outline; all 0 if there is none */
    gpu_texture *matte;     /* the same for the latest frame */
    /* Smooth, and meaningful within 8 nodes of the outline: 1 where that stretch of it is surely
     * right, and 0 where it is a guess. 1 far from any outline. */
    gpu_texture *confidence;
    bool is_outlined; /* in the key: by a line, or a bold change of paint */

    /* Private. */
    int level;
    subject_scene scene;
    subject_segmenter segmenter;
    subject_outline outline;
    gpu_texture *clean_plate; /* a slow running average of the background, and its error (w) */
    subject_saved_facts saved;
    gpu_texture *saved_texture;
} subject;

/* `frame` is the key's own, and the nodes are that level of its pyramid. The walk's state owns the
 * textures. It reads further frames of the walk, so the method's `look_ahead` must be
 * SUBJECT_LOOK_AHEAD. If `drawn`, a matte of any size, is not NULL, that is the subject. */
void subject_start(subject *self, clip_walk *walk, const clip_frame *frame, int level,
                   const gpu_texture *drawn);

/* The motion may be of any level. */
void subject_step(subject *self, const clip_frame *frame, const clip_motion *motion);

/* Carries on from a rough matte of this frame, of any size, in place of the steps up to it.
 * It does nothing if the key has no subject. */
void subject_restart(subject *self, const clip_frame *frame, const gpu_texture *matte);

#endif
