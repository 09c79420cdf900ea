/* Halving, and push-pull interpolation: down a pyramid and up again, to fill gaps of any size. */
#ifndef FILTER_PUSH_PULL_H
#define FILTER_PUSH_PULL_H

#include "gpu/gpu.h"

typedef enum filter_kernel {
    FILTER_BOX,      /* the mean of 2 by 2 pixels */
    FILTER_BINOMIAL, /* 1 3 3 1 each way, which aliases less */
} filter_kernel;

/* To half the size, rounded up. The second makes a new texture of the source's format. */
void filter_halve(gpu *gpu, const gpu_texture *source, filter_kernel kernel, gpu_texture *target);
gpu_texture *filter_halved(gpu *gpu, const char *label, const gpu_texture *source,
                           filter_kernel kernel);

/* Replaces floats that are multiplied by their weights with sums over the whole texture, in which
 * each doubling of distance counts `share` times as much. Divided by the weights, treated likewise,
 * they fill a hole smoothly from its nearest rim. */
void filter_push_pull(gpu *gpu, gpu_texture **sums, filter_kernel kernel, float share);

/* Replaces vectors times their weight (xy) and that weight (z) with the vectors, gaps filled. It
 * divides at each level, so where there is no weight for far around they fall to 0. The next
 * coarser level weighs `coarse_weight`, and each after it `fall` times as much as the last. */
void filter_push_pull_normalised(gpu *gpu, gpu_texture **vectors, double coarse_weight,
                                 double fall);

#endif
