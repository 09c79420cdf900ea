/* A TIFF file keeps EXIF data in directories of its own. These move it, field by field, between
 * libtiff and libexif. Makers' notes stay behind, as they hold offsets into their own file. */
#ifndef IO_IMAGE_FORMATS_TIFF_CAMERA_H
#define IO_IMAGE_FORMATS_TIFF_CAMERA_H

#include <glib.h>
#include <tiffio.h>

/* NULL if the page has none. Afterwards `tiff` is no longer at that page. */
GBytes *tiff_read_exif(TIFF *tiff);

/* Comes before the page's other fields are set. */
void tiff_write_exif(TIFF *tiff, GBytes *bytes);

#endif
