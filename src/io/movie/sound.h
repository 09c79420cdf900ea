/* The footage's sound in a movie that is made from it, in step with the first picture. */
#ifndef IO_MOVIE_SOUND_H
#define IO_MOVIE_SOUND_H

#include "io/movie/containers.h"
#include "io/movie/ffmpeg.h"

/* Tried in turn, until the container takes one. The first copies each track that it can. */
typedef enum sound_way { SOUND_FITTED, SOUND_ENCODED, SOUND_FIRST_TRACK, SOUND_NONE } sound_way;

/* Adds the second input, and an output of its own. A trial takes only a moment of it. */
void sound_add_input(ffmpeg *process, const movie_sound *sound, const movie_format *format,
                     bool is_trial);

/* Adds the tracks to the output that follows. */
void sound_add_tracks(ffmpeg *process, const movie_sound *sound, const movie_format *format,
                      const container *container, sound_way way);

#endif
