/* Restores super-whites, sub-blacks and colours outside RGB's gamut, which YCbCr footage can hold.
 * They are clipped when a frame is read, so this decodes the footage again and puts them back
 * wherever the result has left a pixel unchanged. */
#ifndef IO_MOVIE_HEADROOM_H
#define IO_MOVIE_HEADROOM_H

#include "io/movie/source.h"

#define HEADROOM_BLACK 0.25f /* in a picture for plane_layout's `has_headroom` */

typedef struct headroom headroom;

/* Borrows the source. */
headroom *headroom_new(const movie_original *source);
void headroom_free(headroom *headroom);

/* `wide` gets the frame with those values restored, or no pixels if none was clipped. Call it once
 * for each index, from any thread. Footage frames before `index` stay in memory until they are
 * asked for. */
bool headroom_restore(headroom *headroom, int index, const fsy_image *frame, fsy_image *wide,
                      GError **error);

#endif
