#ifndef IO_IMAGE_FORMATS_TIFF_PIXELS_H
#define IO_IMAGE_FORMATS_TIFF_PIXELS_H

#include "io/image/formats/tiff/stream.h"
#include "io/image/tags.h"

/* The current page, not yet turned upright. Sets the tags that say how its samples were stored. */
bool tiff_read_pixels(tiff_stream *stream, fsy_image *image, io_tags *tags, GError **error);

#endif
