/* Image filters from texture to texture. Arguments are taken as already checked.
 *
 * The caller supplies the target, in any format that is not an integer one, and it must not be the
 * source. `alpha` is the component that holds coverage, or FILTER_NO_ALPHA. Colour is weighted by
 * it, so that what lies under clear pixels does not bleed in; it is never stored premultiplied.
 */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include "gpu/gpu.h"

#define FILTER_NO_ALPHA (-1)

/* Changes the format alone. */
void filter_copy(gpu *gpu, const gpu_texture *source, gpu_texture *target);

/* To the target's size, with a three-lobed Lanczos kernel that widens when it shrinks. */
void filter_resize(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target);

/* Gaussian, `sigma` pixels wide and cut off at three times that. Borders clamp. */
void filter_blur(gpu *gpu, const gpu_texture *source, int alpha, float sigma, gpu_texture *target);

/* Clockwise, centre onto centre, bilinear. The source repeats beyond its borders. */
void filter_rotate(gpu *gpu, const gpu_texture *source, int alpha, float degrees,
                   gpu_texture *target);

/* Each channel's Sobel magnitude, 1 at a step from 0 to 1. Alpha is kept. */
void filter_edges(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target);

/* RGBA to BT.601 luma in the first component and alpha in the second. */
void filter_grey(gpu *gpu, const gpu_texture *source, gpu_texture *target);

/* The first `channels` components of a texture, counting the pixels that are half opaque or more.
 */
typedef struct filter_population {
    const gpu_texture *texture;
    int channels, alpha;
} filter_population;

/* Gives each channel of the source the histogram over 0..1 of the reference's, which has as many
 * channels or one. Other components are kept. */
void filter_match(gpu *gpu, filter_population source, filter_population reference,
                  gpu_texture *target);

#endif
