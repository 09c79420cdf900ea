/* The first estimate of the subject at a key, from motion, drawn lines and a plain backdrop. */
#ifndef SUBJECT_KEY_CUES_H
#define SUBJECT_KEY_CUES_H

#include "subject/backdrop.h"

/* The textures have the scene's size. */
typedef struct subject_key_cues {
    gpu_texture *paint;     /* the key, as the scene's `colour` is the frame */
    gpu_texture *strengths; /* of drawn lines (x), the paint's edges (y) and the footage's (z) */
    gpu_texture *enclosure; /* the strongest line that any path from the border must cross */
    subject_backdrop backdrop;
    bool has_figure;    /* an outline or a plain backdrop sets the subject apart */
    gpu_texture *prior; /* positive on the subject, and about 1 where that is certain */
    gpu_texture *core;  /* by cell: 1 where something surely moves */
    rect box;           /* around all that may be the subject; without width if nothing moves */
} subject_key_cues;

/* The scene is at the key's frame. */
subject_key_cues subject_find_key_cues(const subject_scene *scene, const clip_walk *walk,
                                       const clip_frame *frame);
void subject_release_key_cues(gpu *gpu, subject_key_cues *cues);

#endif
