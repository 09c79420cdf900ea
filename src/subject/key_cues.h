/* What a key's frame, its paint and its motion say of the subject, before its colours are known. */
#ifndef SUBJECT_KEY_CUES_H
#define SUBJECT_KEY_CUES_H

#include "subject/backdrop.h"

/* The textures have the scene's size. */
typedef struct subject_key_cues {
    gpu_texture *paint;     /* the key, as the scene's `colour` is the frame */
    gpu_texture *strengths; /* see shaders/subject/lines.glsl */
    gpu_texture *enclosure; /* the strongest line that any path from the border must cross */
    subject_backdrop backdrop;
    bool has_figure;    /* see shaders/subject/figure.glsl */
    gpu_texture *prior; /* see shaders/subject/prior.glsl */
    gpu_texture *core;  /* by cell: 1 where something surely moves */
    rect box;           /* around all that may be the subject; without width if nothing moves */
} subject_key_cues;

/* The scene is at the key's frame. */
subject_key_cues subject_find_key_cues(const subject_scene *scene, const clip_walk *walk,
                                       const clip_frame *frame);
void subject_release_key_cues(gpu *gpu, subject_key_cues *cues);

#endif
