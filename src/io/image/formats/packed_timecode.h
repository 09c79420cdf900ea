/* A timecode in 32 bits, as EXR and DPX store it (SMPTE ST 12): two decimal digits each for hours,
 * minutes, seconds and frames, with flags in the bits that those leave free. */
#ifndef IO_IMAGE_FORMATS_PACKED_TIMECODE_H
#define IO_IMAGE_FORMATS_PACKED_TIMECODE_H

#include "io/image/tags.h"

#define NO_TIMECODE UINT32_MAX

uint32_t timecode_pack(const io_tags *tags);

/* Leaves the tags alone if the bits are no timecode. */
void timecode_unpack(uint32_t packed, io_tags *tags);

#endif
