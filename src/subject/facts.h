/* What the host knows of an object, in the scene's pixels. A texture holds it between frames, so
 * checkpoints depend on this layout. */
#ifndef SUBJECT_FACTS_H
#define SUBJECT_FACTS_H

#include "subject/scene.h"

typedef struct subject_facts {
    int is_active;     /* a key has shown the object */
    rect key_box, box; /* around it in the key, and where it was last seen */
    int has_key;       /* the walk has passed one, if only an empty one */
    float velocity[2]; /* back to the last frame */
    float usual_area;
    float spare;             /* older checkpoints have a number here */
    float usual_match_error; /* the mean over it, of its matches in the key */
    int frames_hidden;       /* for the most part */
    float doubt;             /* as in fsy_frame */
    float distance;          /* from the key in frames, of which a doubtful one counts for more */
} subject_facts;

#endif
