/* A plain backdrop, such as a studio's wall: whatever differs from it stands before it. */
#ifndef SUBJECT_BACKDROP_H
#define SUBJECT_BACKDROP_H

#include "subject/scene.h"

/* How much of the top and sides of the frame is plain. What touches both sides is a floor or a
 * table. */
typedef enum subject_plainness {
    SUBJECT_NOT_PLAIN,
    SUBJECT_PARTLY_PLAIN,
    SUBJECT_ALL_PLAIN
} subject_plainness;

typedef struct subject_backdrop {
    subject_plainness plainness;
    /* The difference matte, of the scene's size: -1 on the backdrop's colour, rising to 1 off it.
     * The caller releases it. NULL if nothing is plain. */
    gpu_texture *difference;
} subject_backdrop;

/* Takes the scene's frame for no plainer than `most`. */
subject_backdrop subject_subtract_backdrop(const subject_scene *scene, subject_plainness most);

#endif
