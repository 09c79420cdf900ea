/* Finds the subject's own outline from one that was drawn by hand. */
#ifndef SUBJECT_REFINE_H
#define SUBJECT_REFINE_H

#include "subject/scene.h"

/* A rough outline strays to both sides. A lasso has all of the subject, and a margin. */
typedef enum subject_drawing { SUBJECT_ROUGH_OUTLINE, SUBJECT_LASSO } subject_drawing;

/* From a matte of the scene's frame and size. Returns a new texture: the subject's probability. */
gpu_texture *subject_refine(const subject_scene *scene, const gpu_texture *drawn,
                            subject_drawing drawing);

/* In the scene's pixels, a length that is a share of the screen: a hundredth of its width. */
float subject_hand_unit(const subject_scene *scene);

#endif
