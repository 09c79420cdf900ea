/* Turns a probability into an outline that lies on the footage's edge, holds steady, and knows
 * where it may be wrong. */
#ifndef SUBJECT_OUTLINE_H
#define SUBJECT_OUTLINE_H

#include "subject/segmenter.h"

typedef struct subject_outline {
    const subject_scene *scene;
    gpu_texture *key_distance; /* the distance from the key's outline, at the scene's size */
    gpu_texture *pooled_odds;  /* see shaders/subject/pool_odds.glsl */
} subject_outline;

/* The walk's state owns the textures. */
void subject_outline_start(subject_outline *self, const subject_scene *scene, clip_walk *walk);

/* Snaps the probability, and takes its outline for the key's. `is_drawn` if that is known to be
 * right.
 */
void subject_outline_take_key(subject_outline *self, subject_segmenter *segmenter, bool is_drawn);

/* Snaps the probability that a step has decided on, and judges its outline. `difference` is from a
 * plain backdrop, or NULL. */
void subject_outline_step(subject_outline *self, const subject_step_context *step,
                          const gpu_texture *difference);

/* Fills two textures that have `scale` texels to a side of the scene's pixels. `last_matte` is that
 * of the frame before, or NULL. */
void subject_outline_draw(const subject_outline *self, const gpu_texture *probability, int scale,
                          const gpu_texture *last_matte, gpu_texture *matte,
                          gpu_texture *confidence);

#endif
