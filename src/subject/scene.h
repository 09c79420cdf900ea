/* What all objects of a walk look at: the frame, shrunk to a size at which following them is cheap
 * and the same for any footage. */
#ifndef SUBJECT_SCENE_H
#define SUBJECT_SCENE_H

#include "clip/method.h"

#define SUBJECT_CELL 8 /* pixels a side */

typedef struct subject_scene {
    gpu *gpu;
    int scale; /* the footage's pixels to a side of one of ours */
    int width, height;
    int columns, rows; /* of cells */
    int number;        /* the frame's */
    gpu_texture *shrunk;
    gpu_texture *colour, *last_colour; /* see shaders/subject/shrink.glsl */
    gpu_texture *motion;               /* see shaders/subject/motion.glsl */
} subject_scene;

void subject_scene_start(subject_scene *scene, clip_walk *walk, int scale);

/* Moves on to a frame. `motion` is NULL for a walk's first. */
void subject_scene_advance(subject_scene *scene, const clip_frame *frame,
                           const clip_motion *motion);

/* Fills two textures of the scene's size, as `colour` and `shrunk` are, from RGB. */
void subject_shrink(const subject_scene *scene, const gpu_texture *picture, gpu_texture *opponents,
                    gpu_texture *plain);

/* Adds a texture of the scene's size to a walk's state. */
void subject_scene_add(const subject_scene *scene, clip_walk *walk, clip_texture row);

/* New textures, with a texel a pixel and a texel a cell. */
gpu_texture *subject_acquire(const subject_scene *scene, const char *label, gpu_format format);
gpu_texture *subject_acquire_cells(const subject_scene *scene, const char *label);

/* gpu_read_new() of a pass that sums up each of `columns` by `rows` cells, and needs no target. */
void *subject_reduce_cells(gpu *gpu, int columns, int rows, gpu_pass pass);

typedef float subject_texel[4];

/* The value of one component that a share of the cells do not exceed. It reorders that component.
 */
float subject_quantile(subject_texel *cells, int count, int component, float share);

/* Of a probability, in pixels. */
typedef struct subject_area_statistics {
    float area, undecided;
    float means[2]; /* of `values` over the area */
    rect box;       /* of whole cells; without width if the area is 0 */
} subject_area_statistics;

/* `values` may be NULL. */
subject_area_statistics subject_measure_area(const subject_scene *scene,
                                             const gpu_texture *probability,
                                             const gpu_texture *values);

/* As far as the scene reaches. */
rect subject_grow(const subject_scene *scene, rect box, int margin);

/* The uniform `bounds`: the first and last pixel of a part. */
gpu_uniform subject_bounds(rect part);

/* The least box that holds `box` and a cell. */
rect subject_add_cell(rect box, int column, int row);

#endif
