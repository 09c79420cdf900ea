/* The size and layout in which ffmpeg is to hand over a movie's frames. */
#ifndef IO_MOVIE_LAYOUT_H
#define IO_MOVIE_LAYOUT_H

#include "io/movie/movie.h"
#include "io/movie/survey.h"

/* Call it once the format has its stream and its labels. Refuses colours that cannot be
 * converted. */
bool layout_choose(const survey *frames, movie_format *format, GError **error);

/* Changes the format so that frames decode as they did in an earlier release. False if that makes
 * no difference to the pixels. */
bool layout_revert(movie_format *format, movie_reading reading);

#endif
