/* Motion saliency: what in a key's frame moves on its own, judged by the frames that follow it. */
#ifndef SUBJECT_SALIENCY_H
#define SUBJECT_SALIENCY_H

#include "subject/scene.h"

/* The most frames after the key that are read. */
#define SUBJECT_LOOK_AHEAD 6

/* A new texture of about half the scene's size: the evidence, from -1 to 1, that a pixel's motion
 * is salient (x), and that it at least differs from the camera's (y). */
gpu_texture *subject_find_saliency(const subject_scene *scene, const clip_walk *walk,
                                   const clip_frame *frame);

#endif
