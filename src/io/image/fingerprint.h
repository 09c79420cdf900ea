/* A fingerprint says what a result was made from. It is a PNG's last text chunk, so the end of the
 * file shows both that it is whole and that it is current. */
#ifndef IO_IMAGE_FINGERPRINT_H
#define IO_IMAGE_FINGERPRINT_H

#include "io/base/error.h"

/* A fingerprint of `bytes` and all that went into `fingerprint`. Start from 0. */
uint64_t fingerprint_bytes(uint64_t fingerprint, const void *bytes, size_t size);
uint64_t fingerprint_number(uint64_t fingerprint, uint64_t number);
uint64_t fingerprint_image(const fsy_image *image);

/* Takes over `png`. */
GBytes *fingerprint_png(GBytes *png, uint64_t fingerprint);

bool file_has_fingerprint(const char *path, uint64_t fingerprint);

#endif
