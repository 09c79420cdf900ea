/* A fingerprint as a line of text at the end of a file, where readers of EXR, TIFF, DPX and WebP do
 * not look. The line ends in a checksum of all that comes before, so damage anywhere shows. */
#ifndef IO_IMAGE_TRAILER_H
#define IO_IMAGE_TRAILER_H

#include "io/base/error.h"

#define TRAILER_BYTES 44

/* Takes over `file`. */
GBytes *trailer_add(GBytes *file, uint64_t fingerprint);

/* The file's size without its trailer, if it has one. */
size_t trailer_start(const uint8_t *bytes, size_t size);

bool trailer_matches(const char *path, uint64_t fingerprint);

#endif
