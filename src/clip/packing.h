/* Packs smooth fields of floats without loss. A sample is predicted from its neighbours to the left
 * and above, and the residuals of a run take as many bits each as its largest needs. */
#ifndef CLIP_PACKING_H
#define CLIP_PACKING_H

#include "fragsynth.h"

#define CLIP_PACKING_SLACK 8 /* bytes past the end that unpacking may look at */

/* The field is FSY_F32. Each channel is a whole number of its step, or anything if that is 0. */
size_t clip_most_packed_bytes(const fsy_image *field);

/* These return the end of the field's bytes. NULL if out of memory, or if they would pass `end`. */
uint8_t *clip_pack(const fsy_image *field, const float steps[4], uint8_t *to);
const uint8_t *clip_unpack(const uint8_t *from, const uint8_t *end, const float steps[4],
                           fsy_image *field);

#endif
