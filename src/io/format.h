/* What each file format supplies. image.c lists them. */
#ifndef IO_FORMAT_H
#define IO_FORMAT_H

#include "io/error.h"

/* Sets of channel counts, and of depths. */
#define IO_SET(value) (1u << (value))
#define IO_ANY_CHANNELS 0u

/* Messages of `decode` and `encode` give the cause alone; the caller adds the file's name. */
typedef struct io_format {
    const char *name;          /* "PNG" */
    const char *extensions[5]; /* lower case, without the dot; NULL after the last */
    bool (*recognises)(const uint8_t *bytes, size_t size);
    /* Allocates with fsy_image_alloc(). After a failure the caller frees the image. */
    bool (*decode)(const uint8_t *bytes, size_t size, fsy_image *image, GError **error);
    /* NULL if the format is only read. The image has channels and a depth from the sets below. */
    GBytes *(*encode)(const fsy_image *image, GError **error);
    unsigned channels, depths;
} io_format;

extern const io_format io_png, io_jpeg, io_pnm, io_pgm, io_ppm, io_pfm, io_bmp, io_tga, io_flo;

#endif
