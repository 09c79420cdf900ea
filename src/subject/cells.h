/* Sums over cells of SUBJECT_CELL pixels a side, small enough for the host to read in each frame.
 */
#ifndef SUBJECT_CELLS_H
#define SUBJECT_CELLS_H

#include "subject/scene.h"

typedef float subject_texel[4];

/* A new texture with a texel for each of the scene's cells. */
gpu_texture *subject_acquire_cells(const subject_scene *scene, const char *label);

/* Runs a pass that sums up each of `columns` by `rows` cells, and needs no first target. Returns
 * its texels as gpu_read_new() does. */
void *subject_reduce_cells(gpu *gpu, int columns, int rows, gpu_pass pass);

/* The value of a component that a share of the cells do not exceed. It reorders that component. */
float subject_quantile(subject_texel *cells, int count, int component, float share);

/* The least box that holds `box` and a cell. */
rect subject_add_cell(rect box, int column, int row);

typedef struct subject_area_statistics {
    float area;      /* pixels with a probability above a half */
    float undecided; /* pixels with one that is near neither 0 nor 1 */
    float means[2];  /* of `values` over the area */
    float centre[2];
    rect box; /* of whole cells; without width if the area is 0 */
} subject_area_statistics;

/* `values` may be NULL. */
subject_area_statistics subject_measure_area(const subject_scene *scene,
                                             const gpu_texture *probability,
                                             const gpu_texture *values);

#endif
