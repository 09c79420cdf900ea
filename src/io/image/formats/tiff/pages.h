/* Which of a TIFF file's directories is its picture. Thumbnails and masks are not pages. */
#ifndef IO_IMAGE_FORMATS_TIFF_PAGES_H
#define IO_IMAGE_FORMATS_TIFF_PAGES_H

#include "io/image/formats/tiff/stream.h"

#define TIFF_IS_RAW "a camera's raw file; develop it, and save it as TIFF or PNG"

typedef struct tiff_pages {
    uint64_t first; /* the offset of the first page's directory */
    bool has_more;
} tiff_pages;

bool tiff_find_pages(const uint8_t *bytes, size_t size, tiff_pages *pages, GError **error);

#endif
