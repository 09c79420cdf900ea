/* A plain backdrop, such as a studio's wall: whatever differs from it stands before it. */
#ifndef SUBJECT_BACKDROP_H
#define SUBJECT_BACKDROP_H

#include "subject/scene.h"

/* Judged by the top and sides of the frame. What touches both sides is a floor or a table. */
typedef enum subject_plainness {
    SUBJECT_NOT_PLAIN,
    SUBJECT_PARTLY_PLAIN,
    SUBJECT_ALL_PLAIN
} subject_plainness;

typedef struct subject_backdrop {
    subject_plainness plainness;
    /* Of the scene's size, for the caller to release: see shaders/subject/difference_matte.glsl.
     * NULL if nothing is plain. */
    gpu_texture *difference;
} subject_backdrop;

/* Takes the scene's frame for no plainer than `most`. */
subject_backdrop subject_subtract_backdrop(const subject_scene *scene, subject_plainness most);

#endif
