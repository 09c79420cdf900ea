/* Turns a probability into an outline that lies on the footage's edge and holds steady,
 * and gives a confidence for each part of it. */
#ifndef SUBJECT_OUTLINE_H
#define SUBJECT_OUTLINE_H

#include "subject/segmenter.h"

typedef struct subject_outline {
    const subject_scene *scene;
    gpu_texture *key_distance; /* the distance from the key's outline, at the scene's size */
    gpu_texture *pooled_odds;  /* by block: weighted log odds that it is right, and the weight */
} subject_outline;

/* The walk's state owns the textures. */
void subject_outline_start(subject_outline *self, const subject_scene *scene, clip_walk *walk);

/* Mattes the key's edges, and remembers its outline. `is_drawn` if that is known to be right. */
void subject_outline_take_key(subject_outline *self, subject_segmenter *segmenter, bool is_drawn);

/* Mattes the edges that a step has decided on, and updates the confidence in them. `difference` is
 * the difference matte of a plain backdrop, or NULL. */
void subject_outline_step(subject_outline *self, const subject_step_context *step,
                          const gpu_texture *difference);

/* Fills two textures that have `scale` texels to a side of the scene's pixels. `last_matte` is that
 * of the frame before, or NULL. */
void subject_outline_draw(const subject_outline *self, const gpu_texture *probability, int scale,
                          const gpu_texture *last_matte, gpu_texture *matte,
                          gpu_texture *confidence);

#endif
