/* A fingerprint as a line of text at the end of a file, where readers of EXR, TIFF, DPX and WebP do
 * not look, or before the two bytes that end a JPEG file. The line ends in a checksum of all that
 * comes before, so damage anywhere shows. */
#ifndef IO_IMAGE_TRAILER_H
#define IO_IMAGE_TRAILER_H

#include "io/image/fingerprint.h"

#define TRAILER_BYTES 44

/* Takes over `file`. */
GBytes *trailer_add(GBytes *file, uint64_t fingerprint);

/* The same as a comment in a JPEG file. */
GBytes *trailer_add_to_jpeg(GBytes *file, uint64_t fingerprint);

/* The file's size without its trailer, if it has one. */
size_t trailer_start(const uint8_t *bytes, size_t size);

/* The line alone, and whether it fits `body`. */
void trailer_write(char line[TRAILER_BYTES + 1], const void *body, size_t size,
                   uint64_t fingerprint);
io_mark trailer_check(const char line[TRAILER_BYTES], const void *body, size_t size,
                      uint64_t *fingerprint);

io_mark trailer_find(const uint8_t *bytes, size_t size, uint64_t *fingerprint);
bool trailer_matches(const char *path, uint64_t fingerprint);

#endif
