/* Writes PNG through libdeflate, which is two to three times as quick as zlib but takes
 * whole buffers only, so libpng cannot use it. */
#ifndef IO_IMAGE_FORMATS_PNG_WRITER_H
#define IO_IMAGE_FORMATS_PNG_WRITER_H

#include "io/image/format.h"

GBytes *png_writer_encode(const fsy_image *image, GError **error);

/* Returns the end of the chunk, which takes `size` bytes and the overhead. */
#define PNG_CHUNK_OVERHEAD 12 /* length, type and checksum */
uint8_t *png_writer_put_chunk(uint8_t *to, const char *type, const void *data, size_t size);

#endif
