/* What all objects of a walk look at: the frame, shrunk to a size at which following them is cheap
 * and the same for any footage. */
#ifndef VIDEO_ROTO_SCENE_H
#define VIDEO_ROTO_SCENE_H

#include "clip/method.h"

#define ROTO_CELL 8 /* pixels a side */

typedef struct roto_scene {
    gpu *gpu;
    int scale; /* the footage's pixels to a side of one of ours */
    int width, height;
    int columns, rows; /* of cells */
    int number;        /* the frame's */
    gpu_texture *shrunk;
    gpu_texture *colour, *last_colour; /* see shaders/roto/shrink.glsl */
    gpu_texture *motion;               /* see shaders/roto/motion.glsl */
} roto_scene;

void roto_scene_start(roto_scene *scene, clip_walk *walk);

/* Moves on to a frame. `motion` is NULL for a walk's first. */
void roto_scene_look(roto_scene *scene, const clip_frame *frame, const clip_motion *motion);

/* Adds a texture of the scene's size to a walk's state. */
void roto_scene_add(const roto_scene *scene, clip_walk *walk, clip_texture row);

/* New textures, with a texel a pixel and a texel a cell. */
gpu_texture *roto_acquire(const roto_scene *scene, const char *label, gpu_format format);
gpu_texture *roto_acquire_cells(const roto_scene *scene, const char *label);

/* The texels of the latter, for free(); NULL after a failure. */
void *roto_read_cells(const roto_scene *scene, const gpu_texture *cells);

/* Of a belief, in pixels. */
typedef struct roto_census {
    float area, undecided;
    float means[2]; /* of `values` over the area */
    rect box;       /* of whole cells; without width if the area is 0 */
} roto_census;

/* `values` may be NULL. */
roto_census roto_take_census(const roto_scene *scene, const gpu_texture *belief,
                             const gpu_texture *values);

/* As far as the scene reaches. */
rect roto_grow(const roto_scene *scene, rect box, int margin);

/* The least box that holds `box` and a cell. */
rect roto_add_cell(rect box, int column, int row);

#endif
