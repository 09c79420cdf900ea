/* A timecode in 32 bits, as EXR and DPX store it (SMPTE ST 12): two decimal digits each for hours,
 * minutes, seconds and frames, with flags in the bits that those leave free. */
#ifndef IO_IMAGE_FORMATS_PACKED_TIMECODE_H
#define IO_IMAGE_FORMATS_PACKED_TIMECODE_H

#include "io/image/tags.h"

#define NO_TIMECODE UINT32_MAX

/* Where the flags lie: EXR always has them as 525-line video does. */
typedef enum timecode_packing { TIMECODE_BY_RATE, TIMECODE_OF_525_LINES } timecode_packing;

/* Both go by the tags' rate. */
uint32_t timecode_pack(const io_tags *tags, timecode_packing packing);

/* Leaves the tags alone if the bits are no timecode. */
void timecode_unpack(uint32_t packed, timecode_packing packing, io_tags *tags);

#endif
