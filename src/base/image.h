#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "base/maths.h"
#include "fragsynth.h"

size_t depth_bytes(fsy_depth depth);

static inline size_t image_pixel_count(const fsy_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

/* Refuses a size, channel count or depth past the limits. */
fsy_status image_check_shape(const fsy_image *image, const char *name);

/* Refuses a missing image, a shape past the limits, and floats that are not finite.
 * `name` opens the message, as in "the style". */
fsy_status image_check(const fsy_image *image, const char *name);

/* Also refuses more channels than grey, colour and alpha take. */
fsy_status image_check_picture(const fsy_image *image, const char *name);

/* Refuses an image of another size than `width` by `height`, which `other_name` has. */
fsy_status image_check_size(const fsy_image *image, const char *name, int width, int height,
                            const char *other_name);

/* Readies an output: allocates it if it has no pixels, or else checks that it has this shape. */
fsy_status image_prepare(fsy_image *image, int width, int height, int channels, fsy_depth depth);

void *image_pixel(const fsy_image *image, int x, int y);

rect image_rect(const fsy_image *image);

/* With `margin` more on each side, as far as the image reaches. */
rect rect_grown(rect inner, int margin, const fsy_image *image);

/* A new image, for fsy_image_free(). */
fsy_status image_crop(const fsy_image *image, rect part, fsy_image *cropped);

/* Copies the pixels of `part` that are not 0 in `binary mask`, which has its size, to x and y. */
void image_paste(const fsy_image *part, const fsy_image *binary, fsy_image *whole, int x, int y);

#endif
