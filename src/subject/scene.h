/* The scene is what the segmenters of a walk share: the frame and its flow, shrunk to a size at
 * which following an object is cheap and the same for any footage. */
#ifndef SUBJECT_SCENE_H
#define SUBJECT_SCENE_H

#include "clip/method.h"
#include "subject/constants.h"

typedef struct subject_scene {
    gpu *gpu;
    int scale; /* the footage's pixels to a side of one of ours */
    int width, height;
    int columns, rows;                 /* of cells */
    int number;                        /* the frame's */
    gpu_texture *shrunk;               /* RGB */
    gpu_texture *colour, *last_colour; /* lightness and two opponent colours */
    gpu_texture *motion; /* the flow to the last frame (xy), and two confidences in it (zw) */
} subject_scene;

/* The most pixels that a scene should have. */
int subject_most_pixels(fsy_preset preset);

void subject_scene_start(subject_scene *scene, clip_walk *walk, int scale);

/* Moves on to a frame. `motion` is NULL for a walk's first. */
void subject_scene_advance(subject_scene *scene, const clip_frame *frame,
                           const clip_motion *motion);

/* Fills two textures of the scene's size, as `colour` and `shrunk` are, from RGB. */
void subject_shrink(const subject_scene *scene, const gpu_texture *picture, gpu_texture *opponents,
                    gpu_texture *plain);

/* Adds a texture of the scene's size to a walk's state. */
void subject_scene_add(const subject_scene *scene, clip_walk *walk, clip_texture row);

/* A new texture of the scene's size. */
gpu_texture *subject_acquire(const subject_scene *scene, const char *label, gpu_format format);

/* Grows a box, but not beyond the scene. */
rect subject_grow(const subject_scene *scene, rect box, int margin);

/* The uniform `bounds`: the first and last pixel of a part. */
gpu_uniform subject_bounds(rect part);

#endif
