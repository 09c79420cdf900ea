/* Converts samples from one colour description to another. Safe to call from any thread. */
#ifndef IO_IMAGE_CONVERT_COLOUR_H
#define IO_IMAGE_CONVERT_COLOUR_H

#include "io/image/format.h"

/* A new image of that depth which looks under `to` as `image` does under `from`. Alpha is straight,
 * and is copied. HDR is tone-mapped for a display's curve; otherwise whole numbers clip what lies
 * outside `to`, and floats keep it. */
bool io_convert_colour(const fsy_image *image, const io_colour *from, const io_colour *to,
                       fsy_depth depth, fsy_image *converted, GError **error);

/* The same in place. */
bool io_set_colour(fsy_image *image, const io_colour *from, const io_colour *to, fsy_depth depth,
                   GError **error);

#endif
