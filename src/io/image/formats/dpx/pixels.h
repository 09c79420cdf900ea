/* The pixels of a DPX file, through the ffmpeg program, from memory to memory. */
#ifndef IO_IMAGE_FORMATS_DPX_PIXELS_H
#define IO_IMAGE_FORMATS_DPX_PIXELS_H

#include "io/base/error.h"

/* Fills `image`, which has the picture's shape. The file's samples have 8, 10, 12 or 16 `bits`,
 * and those of 10 or 12 are stretched to 16. */
bool dpx_read_pixels(const void *file, size_t size, int bits, fsy_image *image, GError **error);

/* The reverse. The file's header has no tags. */
GBytes *dpx_write_pixels(const fsy_image *image, int bits, GError **error);

#endif
