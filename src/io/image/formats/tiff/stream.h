/* libtiff on bytes in memory, with its messages caught. */
#ifndef IO_IMAGE_FORMATS_TIFF_STREAM_H
#define IO_IMAGE_FORMATS_TIFF_STREAM_H

#include "io/base/error.h"

#include <tiffio.h>

typedef struct tiff_stream {
    TIFF *tiff;
    const uint8_t *bytes;
    uint64_t size, position;
    GByteArray *written;
    bool is_cut_off;     /* a read went past the end */
    bool lost_pixels;    /* a codec filled in what it could not decode */
    char complaint[256]; /* the first since it was emptied */
} tiff_stream;

/* The stream starts zeroed, and must stay where it is. */
bool tiff_stream_read(tiff_stream *stream, const uint8_t *bytes, size_t size, GError **error);
bool tiff_stream_write(tiff_stream *stream, GError **error);

/* Sets an error from what libtiff has said. Always false. */
bool tiff_stream_fail(const tiff_stream *stream, GError **error);

GBytes *tiff_stream_finish(tiff_stream *stream, GError **error);
void tiff_stream_clear(tiff_stream *stream);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tiff_stream, tiff_stream_clear)

#endif
