/* Copies between an image of any number of channels and texels of one, two or four. */
#ifndef GPU_INTERLEAVE_H
#define GPU_INTERLEAVE_H

#include "fragsynth.h"

/* A texel's spare channels get zeros. */
void image_to_texels(const fsy_image *image, int first_channel, void *texels, int texel_channels);
void texels_to_image(const void *texels, int texel_channels, fsy_image *image, int first_channel);

#endif
