/* A mask on the host, for the checks and sizes that a masked job needs before it starts. */
#ifndef BASE_BINARY_MASK_H
#define BASE_BINARY_MASK_H

#include "base/image.h"

/* A binary mask is an fsy_image of one FSY_U8 channel, 255 where marked and 0 elsewhere. */

/* Marks the pixels that a mask covers at least by half: see fsy_read_mask(). One that shows
 * something too dark to count is refused, since it was hardly meant to be empty. */
fsy_status binary_mask_of(const fsy_image *picture, const char *name, fsy_image *binary);

/* Marks the pixels whose last channel is clearly under full scale. */
fsy_status binary_mask_of_transparent(const fsy_image *picture, fsy_image *binary);

/* Of the marked pixels inside `area`. Has no width if there are none. */
rect binary_mask_bounds(const fsy_image *binary, rect area);

/* Cuts bounds in two at a band of `gap` or more unmarked rows or columns, if there is one. */
bool binary_mask_split(const fsy_image *binary, rect bounds, int gap, rect parts[2]);

double binary_mask_marked_share(const fsy_image *binary);

/* Halves it in place, rounding down. A pixel is marked if any of its four was. */
void binary_mask_halve(fsy_image *binary);

/* The squares of one odd size that lie wholly inside, and whose pixels are all alike. */
typedef struct squares {
    long count;
    int x, y; /* the centre of one of them */
} squares;

fsy_status binary_mask_find_squares(const fsy_image *binary, int size, bool marked, squares *found);

#endif
