/* Packed features, a mask or a picture at each level. Coarser levels are made when first asked for.
 */
#ifndef SYNTH_PYRAMID_H
#define SYNTH_PYRAMID_H

#include "synth/features.h"

typedef struct pyramid {
    const char *label, *shader;
    const gpu_texture *finest; /* NULL where there is no mask or no feature */
    gpu_texture *owned[SYNTH_MAX_LEVELS + 1];
} pyramid;

pyramid pyramid_of_features(gpu *gpu, const char *label, const feature_layout *layout, int width,
                            int height);

/* Borrows `mask`, which may be NULL. */
pyramid pyramid_of_mask(const char *label, const gpu_texture *mask);

/* Borrows `picture`, which may be NULL. Its levels are averages. */
pyramid pyramid_of_picture(const char *label, const gpu_texture *picture);

const gpu_texture *pyramid_level(gpu *gpu, pyramid *pyramid, int level);
void pyramid_release(gpu *gpu, pyramid *pyramid);

static inline int side_at_level(int side, int level)
{
    return ((side - 1) >> level) + 1;
}

#endif
