/* Pictures have 1 to 4 channels: grey, grey and alpha, RGB, RGBA. */
#ifndef IO_IMAGE_CHANNELS_H
#define IO_IMAGE_CHANNELS_H

#include "io/base/error.h"

/* ebsynth's rule for a picture: 1 if every pixel is grey, else 3; plus 1 if any pixel is not
 * opaque. A guide takes the larger count of its pair. */
int io_used_channels(const fsy_image *image);

/* A new image with other channels or another depth. Grey is repeated, colour becomes its luma,
 * a new alpha is opaque, and an alpha with no room is dropped. */
bool io_convert(const fsy_image *image, int channels, fsy_depth depth, fsy_image *converted,
                GError **error);

/* io_convert() in place, at the same depth. Costs nothing if the count is right already. */
bool io_set_channels(fsy_image *image, int channels, GError **error);

/* Mixes straight colour with the value `black` by its alpha, which stays. Merely dropping that
 * alpha would show what it hid. */
void io_put_over_black(fsy_image *image, float black);

#endif
