#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "fragsynth.h"

size_t depth_bytes(fsy_depth depth);

/* Refuses a missing image, a shape past the limits, and floats that are not finite.
 * `name` opens the message, as in "the style". */
fsy_status image_check(const fsy_image *image, const char *name);

/* Refuses an image of another size than `width` by `height`, which `other_name` has. */
fsy_status image_check_size(const fsy_image *image, const char *name, int width, int height,
                            const char *other_name);

/* Readies an output: allocates it if it has no pixels, or else checks that it has this shape. */
fsy_status image_prepare(fsy_image *image, int width, int height, int channels, fsy_depth depth);

#endif
