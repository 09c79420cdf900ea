/* Follows a lasso: the object inside it, with the margin that it was drawn with. */
#ifndef VIDEO_ROTO_LASSO_H
#define VIDEO_ROTO_LASSO_H

#include "subject/segmenter.h"

typedef struct roto_lasso {
    float margin;               /* in the scene's pixels */
    gpu_texture *cover, *later; /* in this walk and in the backward one; the state owns them */
} roto_lasso;

/* Narrows the segmenter's probability, which is as drawn, to the object. */
void roto_lasso_take_key(roto_lasso *self, const subject_scene *scene,
                         subject_segmenter *segmenter);

/* Sets the cover, once the step has decided. */
void roto_lasso_cover(const roto_lasso *self, const subject_step_context *step);

#endif
