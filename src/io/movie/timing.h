/* The constant rate at which a movie is read, whatever the times of its frames. */
#ifndef IO_MOVIE_TIMING_H
#define IO_MOVIE_TIMING_H

#include "io/movie/movie.h"

/* For sorting times. */
int timing_compare(const void *first, const void *second);

/* `times` are those of all frames in seconds, ascending, and as exact as `tick`. Corrects the
 * format's rate, which is ffmpeg's guess, to one that keeps every frame, and says in its storage
 * how the frames are timed. */
void timing_choose_rate(movie_format *format, const double *times, int count, double tick);

/* Gives each frame its slot at the constant rate. Rounding each time on its own would drop and
 * repeat frames whose times merely jitter. */
void timing_place(const double *times, int count, ratio rate, double most_early, double *places);

/* Filters that give a frame for each period from the first picture on, for g_free(). */
char *timing_filters(const movie_format *format);

#endif
