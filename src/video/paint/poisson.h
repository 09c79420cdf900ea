#ifndef VIDEO_PAINT_POISSON_H
#define VIDEO_PAINT_POISSON_H

#include "gpu/gpu.h"

/* A new texture u for which screening * u - laplacian(u) = source, with no flux across borders. */
gpu_texture *paint_solve_poisson(gpu *gpu, const gpu_texture *source, double screening);

#endif
