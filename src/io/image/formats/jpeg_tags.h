/* The markers of a JPEG that are not its picture. libjpeg's errors jump out of these calls. */
#ifndef IO_IMAGE_FORMATS_JPEG_TAGS_H
#define IO_IMAGE_FORMATS_JPEG_TAGS_H

#include "io/image/tags.h"

#include <stdio.h>

#include <jpeglib.h>

/* Of EXIF, XMP or IPTC data: a marker's room, less the longest of their prefixes. */
#define JPEG_MOST_TAG_BYTES 65504

/* Before the header is read. */
void jpeg_tags_ask(j_decompress_ptr jpeg);

/* Turns the picture upright, and its inks into RGB. */
bool jpeg_tags_read(j_decompress_ptr jpeg, fsy_image *image, io_tags *tags, GError **error);

/* In place of jpeg_start_compress(). */
void jpeg_tags_start_compress(j_compress_ptr jpeg, const io_tags *tags);

#endif
