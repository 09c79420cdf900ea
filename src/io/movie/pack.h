/* Turns a result into the bytes that the encoder reads. Any thread may call it. */
#ifndef IO_MOVIE_PACK_H
#define IO_MOVIE_PACK_H

#include "io/movie/headroom.h"
#include "io/movie/picture.h"

/* `colour` says what the frame's samples mean. `headroom` may be NULL. */
GBytes *pack_frame(const picture_plan *plan, headroom *headroom, int index, const fsy_image *frame,
                   const io_colour *colour, GError **error);

#endif
