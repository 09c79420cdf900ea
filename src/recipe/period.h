/* A search by patches can slip by a pixel in the middle of a regular pattern. Where one shift lays
 * all that surrounds a hole on to its like, the hole is copied whole instead. */
#ifndef RECIPE_PERIOD_H
#define RECIPE_PERIOD_H

#include "base/image.h"

/* `holes` is a binary mask of the picture's size. If there is such a shift for the part of it
 * within `bounds`, this fills that part of the picture, and returns true. */
bool recipe_continue_pattern(fsy_image *picture, const fsy_image *holes, rect bounds);

#endif
