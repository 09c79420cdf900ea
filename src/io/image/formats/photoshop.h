/* Photoshop's image resources, which PSD, JPEG and TIFF files hold, and ImageMagick's PNG files. */
#ifndef IO_IMAGE_FORMATS_PHOTOSHOP_H
#define IO_IMAGE_FORMATS_PHOTOSHOP_H

#include "io/image/format.h"

#define PHOTOSHOP_PREFIX "Photoshop 3.0" /* in a JPEG, with its NUL */

enum photoshop_resource {
    PHOTOSHOP_RESOLUTION = 1005,
    PHOTOSHOP_IPTC = 1028,
    PHOTOSHOP_ICC_PROFILE = 1039,
    PHOTOSHOP_VERSION_INFO = 1057,
    PHOTOSHOP_EXIF = 1058,
    PHOTOSHOP_XMP = 1060,
};

/* Bytes that are yet to be read. */
typedef struct span {
    const uint8_t *bytes;
    size_t size;
    bool is_cut_off;
} span;

span span_take(span *from, size_t size);
uint32_t span_take_number(span *from, size_t size);

/* As many bytes as the number before them says. */
span span_take_section(span *from);

/* Empty if there is none. */
span photoshop_find_resource(span resources, enum photoshop_resource wanted);

/* From resources, with or without the prefix, or from bare datasets. NULL if there is none. */
GBytes *photoshop_read_iptc(const uint8_t *bytes, size_t size);

/* One resource, without the prefix. */
GBytes *photoshop_wrap_iptc(GBytes *iptc);

#endif
