/* A mask on the host, for the checks and sizes that a masked job needs before it starts. */
#ifndef BASE_STENCIL_H
#define BASE_STENCIL_H

#include "base/image.h"

/* A stencil is an fsy_image of one FSY_U8 channel, 255 where marked and 0 elsewhere. */

/* Marks the pixels that a mask covers at least by half: see fsy_read_mask(). One that shows
 * something too dark to count is refused, since it was hardly meant to be empty. */
fsy_status stencil_of_mask(const fsy_image *picture, const char *name, fsy_image *stencil);

/* Marks the pixels whose last channel is clearly under full scale. */
fsy_status stencil_of_transparent(const fsy_image *picture, fsy_image *stencil);

/* Of the marked pixels inside `area`. Has no width if there are none. */
rect stencil_bounds(const fsy_image *stencil, rect area);

/* Cuts bounds in two at a band of `gap` or more unmarked rows or columns, if there is one. */
bool stencil_split(const fsy_image *stencil, rect bounds, int gap, rect parts[2]);

double stencil_marked_share(const fsy_image *stencil);

/* Halves it in place, rounding down. A pixel is marked if any of its four was. */
void stencil_halve(fsy_image *stencil);

/* The squares of one odd size that lie wholly inside, and whose pixels are all alike. */
typedef struct squares {
    long count;
    int x, y; /* the centre of one of them */
} squares;

fsy_status stencil_find_squares(const fsy_image *stencil, int size, bool marked, squares *found);

#endif
