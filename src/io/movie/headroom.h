/* Cameras record above white and below black, and YCbCr has colours that RGB lacks. A frame is
 * clipped as it is read, so this decodes the footage once more, and gives those values back to the
 * pixels that a result has left as they were. */
#ifndef IO_MOVIE_HEADROOM_H
#define IO_MOVIE_HEADROOM_H

#include "io/movie/source.h"

#define HEADROOM_BLACK 0.25f /* in a picture for plane_layout's `has_headroom` */

typedef struct headroom headroom;

/* Borrows the source. */
headroom *headroom_new(const movie_original *source);
void headroom_free(headroom *headroom);

/* From any thread, once for each index. `wide` gets the frame with headroom, or no pixels if it has
 * nothing to get back. The footage's frames before `index` are held until they are asked for. */
bool headroom_restore(headroom *headroom, int index, const fsy_image *frame, fsy_image *wide,
                      GError **error);

#endif
