/* Packs and unpacks the samples of a DPX file. */
#ifndef IO_IMAGE_FORMATS_DPX_PIXELS_H
#define IO_IMAGE_FORMATS_DPX_PIXELS_H

#include "io/base/error.h"

/* How samples of 10 or 12 bits lie in words. The numbers are the header's. */
typedef enum dpx_packing {
    DPX_PACKED,   /* end to end; only for 12 bits */
    DPX_FILLED_A, /* the spare bits are the lowest */
    DPX_FILLED_B, /* the spare bits are the highest */
} dpx_packing;

typedef struct dpx_layout {
    int bits; /* 8, 10, 12 or 16 */
    dpx_packing packing;
    int byte_order;
    bool is_reversed; /* ABGR; only for 8 bits */
    bool rows_run_on; /* with 10 bits: a row starts in the word where the last one ended */
} dpx_layout;

/* Fills `image`, which has the picture's shape, and scales 10 or 12 bits up to 16. Fails if `size`
 * is too small. */
bool dpx_unpack(const dpx_layout *layout, const uint8_t *data, size_t size, fsy_image *image,
                GError **error);

/* The bytes of each row that dpx_pack() writes. */
size_t dpx_packed_row_bytes(const fsy_image *image, int bits);

/* Writes big-endian samples, with DPX_FILLED_A. 10 bits need three channels. */
void dpx_pack(const fsy_image *image, int bits, uint8_t *data);

#endif
