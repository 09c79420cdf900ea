/* Image filters from texture to texture. Arguments are taken as already checked.
 *
 * The caller supplies the target, in any format that is not an integer one, and it must not be the
 * source. `alpha` is the component that holds coverage, or FILTER_NO_ALPHA. Colour is weighted by
 * it, so that what lies under clear pixels does not bleed in; it is never stored premultiplied.
 */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include "base/curve.h"
#include "gpu/gpu.h"

#define FILTER_NO_ALPHA (-1)

/* The `alpha` of a picture with that many channels. */
static inline int filter_alpha_of(int channels)
{
    return channels % 2 == 0 ? channels - 1 : FILTER_NO_ALPHA;
}

/* Changes the format alone. */
void filter_copy(gpu *gpu, const gpu_texture *source, gpu_texture *target);

/* To the target's size, with a three-lobed Lanczos kernel that widens when it shrinks. */
void filter_resize(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target);

/* The same, but never beyond the values that it mixes: a highlight would ring below black. */
void filter_resize_light(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target);

/* New textures of floats, with up to four channels put on the curve or taken off it. `given` is
 * optional: where the source is what filter_encode() makes of that, the result is that, exactly. */
gpu_texture *filter_encode(gpu *gpu, const gpu_texture *source, int channels, transfer_curve curve);
gpu_texture *filter_decode(gpu *gpu, const gpu_texture *source, int channels, transfer_curve curve,
                           const gpu_texture *given);

/* gpu_upload() of a picture. Floats are put on the curve. */
gpu_texture *filter_upload_encoded(gpu *gpu, const char *label, const fsy_image *image,
                                   transfer_curve curve);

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
    float
        reach; /* 0 for values from 0 to 1; or else they are no larger than this, of either sign */
} filter_population;

/* Gives each channel of the source the histogram of the reference's, which has as many
 * channels or one. Other components are kept. */
void filter_match(gpu *gpu, filter_population source, filter_population reference,
                  gpu_texture *target);

#define FILTER_MAX_PLANES (FSY_MAX_CHANNELS / 4)

/* A picture of any number of channels, four to a texture. */
typedef struct filter_planes {
    int channels;
    gpu_texture *textures[FILTER_MAX_PLANES];
} filter_planes;

int filter_plane_count(int channels);

/* The channels of one texture of a picture with `channels` in all. */
int filter_plane_channels(int channels, int plane);

/* Float textures, with any contents. */
filter_planes filter_acquire_planes(gpu *gpu, const char *label, int width, int height,
                                    int channels);
filter_planes filter_upload_planes(gpu *gpu, const char *label, const fsy_image *image);
void filter_release_planes(gpu *gpu, filter_planes *planes);

/* Fills an image of the planes' shape, at any depth. */
void filter_read_planes(gpu *gpu, const filter_planes *planes, fsy_image *image);

typedef struct filter_layer {
    int kernel_size;
    const float *weights; /* [target channel][source channel][row][column] */
    const float *bias;    /* optional */
    bool relu;
} filter_layer;

/* A convolution layer with clamped borders, into planes from filter_acquire_planes(). */
void filter_convolve(gpu *gpu, const filter_planes *source, const filter_layer *layer,
                     const filter_planes *target);

/* fsy_filter(): a chain of the above, between host images. */
fsy_status chain_filter(gpu *gpu, const fsy_filter_job *job, fsy_image *output);

/* The defines that tell a shader which component is alpha; NULL for FILTER_NO_ALPHA. */
const char *alpha_defines(int alpha);

/* Floats with room for all that a later pass into `target` needs. */
gpu_format format_before(const gpu_texture *target, int alpha);

#endif
