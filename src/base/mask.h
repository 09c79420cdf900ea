/* The one rule by which a picture is read as a mask: see fsy_read_mask(). */
#ifndef BASE_MASK_H
#define BASE_MASK_H

#include "base/image.h"

#define MASK_LEAST_BRIGHTNESS 0.2f /* anything darker is background, or a JPEG's ringing */
#define MASK_FLAT_REACH 2          /* pixels, over which flat paint keeps its colour */
#define MASK_LEAST_FLAT_PIXELS 9

typedef struct mask_paint {
    float colour[3], alpha;
} mask_paint;

/* Over black, from 0 to 1. Borders clamp. */
mask_paint mask_paint_at(const fsy_image *mask, int x, int y);

bool mask_is_visible(const mask_paint *paint);

/* A picture, or black paint, on a clear layer: its colours say nothing. */
bool mask_is_cutout(const fsy_image *mask);

/* fsy_read_mask() for a picture that has been checked. */
fsy_status mask_read(const fsy_image *mask, fsy_image *cover);

#endif
