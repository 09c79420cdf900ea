#ifndef IO_IMAGE_FORMATS_BITMAP_H
#define IO_IMAGE_FORMATS_BITMAP_H

#include "io/image/format.h"

/* A BMP, GIF or TGA file, through stb_image. */
bool bitmap_decode(const uint8_t *bytes, size_t size, fsy_image *image, GError **error);

/* For a file that has room for alpha whether or not the picture uses it. */
bool bitmap_drop_opaque_alpha(fsy_image *image, GError **error);

#endif
