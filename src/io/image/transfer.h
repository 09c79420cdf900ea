/* The curves that reach above white, which a profile cannot describe: PQ, HLG (both ITU-R BT.2100)
 * and Cineon log. Light is 1 at diffuse white, which in HDR is 203 nits (ITU-R BT.2408). */
#ifndef IO_IMAGE_TRANSFER_H
#define IO_IMAGE_TRANSFER_H

#include "io/image/tags.h"

/* Both work in place on `count` pixels of R, G and B, for a colour that is HDR or log. */
void transfer_to_light(const io_colour *colour, float *rgb, size_t count);
void transfer_from_light(const io_colour *colour, float *rgb, size_t count);

/* Tone-maps HDR light so that its peak becomes 1, and keeps hues. The roll-off is ITU-R BT.2390's.
 */
void transfer_tone_map(const io_colour *colour, float *rgb, size_t count);

#endif
