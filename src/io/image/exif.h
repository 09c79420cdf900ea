#ifndef IO_IMAGE_EXIF_H
#define IO_IMAGE_EXIF_H

#include "io/base/error.h"

#include <libexif/exif-data.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExifData, exif_data_unref)

/* For exif_data_unref(); NULL if memory is short. */
ExifData *exif_load(const uint8_t *data, size_t size);

/* Turns a picture as its orientation tag says. The data may lack JPEG's "Exif" prefix, as in PNG.
 * Without such a tag it stays as it is. */
bool exif_turn_upright(fsy_image *image, const uint8_t *data, size_t size, GError **error);

/* The same for the tag's value, 1 to 8, which TIFF shares. */
bool exif_orient(fsy_image *image, int orientation, GError **error);

#endif
