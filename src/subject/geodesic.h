/* Geodesic distances: the least cost of a path from any seed to each pixel. */
#ifndef SUBJECT_GEODESIC_H
#define SUBJECT_GEODESIC_H

#include "gpu/gpu.h"

/* A path costs the sum of its steps, or as much as its dearest one. */
typedef enum subject_path_cost { SUBJECT_SUM_OF_COSTS, SUBJECT_MINIMAX } subject_path_cost;

/* `costs` has the cost of starting at each pixel, and of a step right and down from it. Returns a
 * new texture like it, with the distances first. A path turns a few times in each round. */
gpu_texture *subject_geodesic_distance(gpu *gpu, const gpu_texture *costs, subject_path_cost cost,
                                       int rounds);

#endif
