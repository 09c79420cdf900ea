/* PNG's usual layouts through libdeflate, which is two to three times as quick as zlib but takes
 * whole buffers only, so libpng cannot use it. */
#ifndef IO_IMAGE_FORMATS_PLAIN_PNG_H
#define IO_IMAGE_FORMATS_PLAIN_PNG_H

#include "io/image/format.h"

/* False, with no image, for anything but a flawless file of 8 or 16 bits without a palette,
 * interlacing, a transparent colour or EXIF data. libpng then reads it, or says what is wrong. */
bool plain_png_decode(const uint8_t *bytes, size_t size, fsy_image *image);

GBytes *plain_png_encode(const fsy_image *image, GError **error);

/* Returns the end of the chunk, which takes `size` bytes and the overhead. */
#define PNG_CHUNK_OVERHEAD 12 /* length, type and checksum */
uint8_t *plain_png_put_chunk(uint8_t *to, const char *type, const void *data, size_t size);

#endif
