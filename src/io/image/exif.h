#ifndef IO_IMAGE_EXIF_H
#define IO_IMAGE_EXIF_H

#include "io/base/error.h"

/* Turns a picture as its orientation tag says. The data may lack JPEG's "Exif" prefix, as in PNG.
 * Without such a tag it stays as it is. */
bool exif_turn_upright(fsy_image *image, const uint8_t *data, size_t size, GError **error);

#endif
