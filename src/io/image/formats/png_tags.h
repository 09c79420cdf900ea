/* The chunks of a PNG that are not its picture. */
#ifndef IO_IMAGE_FORMATS_PNG_TAGS_H
#define IO_IMAGE_FORMATS_PNG_TAGS_H

#include "io/image/tags.h"

#include <png.h>

/* Before libpng reads anything: has it pass over all but these chunks. */
void png_tags_ask(png_structp png);

/* After png_read_end(), since some may follow the pixels. Turns the picture upright. */
bool png_tags_read(png_structp png, png_infop info, fsy_image *image, io_tags *tags,
                   GError **error);

/* Takes over a file that has none. */
GBytes *png_tags_add(GBytes *png, const io_tags *tags);

#endif
