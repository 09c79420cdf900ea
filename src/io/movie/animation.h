/* An animated WebP as a movie, at a constant rate. */
#ifndef IO_MOVIE_ANIMATION_H
#define IO_MOVIE_ANIMATION_H

#include "io/movie/movie.h"

typedef struct animation animation;

/* By the file's first bytes. */
bool animation_is_webp(const char *path);

/* Finds the format, unless that has a shape already. */
animation *animation_open(const char *path, movie_format *format, GError **error);
void animation_free(animation *animation);

/* The pixels of the next frame. After false, call only animation_finish(). */
bool animation_read(animation *animation, void *pixels);
bool animation_finish(const animation *animation, GError **error);

#endif
