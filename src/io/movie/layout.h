/* The size and layout in which ffmpeg is to hand over a movie's frames. */
#ifndef IO_MOVIE_LAYOUT_H
#define IO_MOVIE_LAYOUT_H

#include "io/movie/movie.h"
#include "io/movie/survey.h"

/* After the format has its stream and its labels. Refuses colours that cannot be converted. */
bool layout_choose(const survey *frames, movie_format *format, GError **error);

/* Makes it the format of an earlier reading. False if that gave the same pixels. */
bool layout_revert(movie_format *format, movie_reading reading);

#endif
