/* The fields of a DPX header that io_tags has no member for, such as a film's key code. They travel
 * in a copy of the header. */
#ifndef IO_IMAGE_FORMATS_DPX_FIELDS_H
#define IO_IMAGE_FORMATS_DPX_FIELDS_H

#include "io/image/format.h"

#define DPX_HEADER_BYTES 2048 /* with those of film and television; a user's data follows */

int dpx_byte_order(const uint8_t *header);

/* Both take a whole header, and a saved one of either byte order. */

/* Where the picture comes from, and where it lies on film and tape. */
void dpx_copy_origin(uint8_t *header, const uint8_t *saved);

/* The codes of black and white, which hold only while the samples mean the same. */
void dpx_copy_levels(uint8_t *header, const uint8_t *saved);

/* Whether it names a source, a key code or a slate. */
bool dpx_has_origin(GBytes *saved);

/* Blanks the scanner's serial number and drops the user's data. Returns whether it had either. */
bool dpx_keep_safe(GBytes **saved);

#endif
