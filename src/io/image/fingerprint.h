/* A fingerprint says what a result was made from. It is a PNG's last text chunk. */
#ifndef IO_IMAGE_FINGERPRINT_H
#define IO_IMAGE_FINGERPRINT_H

#include "io/base/error.h"

/* A fingerprint of `bytes` and all that went into `fingerprint`. Start from 0. */
uint64_t fingerprint_bytes(uint64_t fingerprint, const void *bytes, size_t size);
uint64_t fingerprint_number(uint64_t fingerprint, uint64_t number);
uint64_t fingerprint_image(const fsy_image *image);

/* Changes whenever the file does, without reading it. Never 0. */
uint64_t fingerprint_version(const char *path);

/* Takes over `png`. */
GBytes *fingerprint_png(GBytes *png, uint64_t fingerprint);

/* What a file's fingerprint, which comes with a checksum of the file, says of it. */
typedef enum io_mark {
    IO_MARK_NONE,
    IO_MARK_FITS,
    IO_MARK_DIFFERS, /* the file has been edited or damaged since */
    IO_MARK_SPOILT,  /* a chunk of a PNG file fails its own checksum, which no editor leaves */
} io_mark;

io_mark png_find_fingerprint(const uint8_t *png, size_t size, uint64_t *fingerprint);

/* Whether the PNG file has that one, and it fits. */
bool file_has_fingerprint(const char *path, uint64_t fingerprint);

#endif
