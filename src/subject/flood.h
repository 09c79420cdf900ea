/* Geodesic distances: the least cost of a path from any seed to each pixel. */
#ifndef SUBJECT_FLOOD_H
#define SUBJECT_FLOOD_H

#include "gpu/gpu.h"

typedef enum subject_path_cost { SUBJECT_SUM_OF_STEPS, SUBJECT_DEAREST_STEP } subject_path_cost;

/* `steps` has the cost of starting at each pixel, and of a step right and down from it. Returns a
 * new texture like it, with the distances first. A path turns a few times in each round. */
gpu_texture *subject_flood(gpu *gpu, const gpu_texture *steps, subject_path_cost cost, int rounds);

#endif
