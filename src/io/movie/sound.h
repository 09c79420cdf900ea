/* How a track of sound is encoded, where it cannot be copied. */
#ifndef IO_MOVIE_SOUND_H
#define IO_MOVIE_SOUND_H

#include "io/movie/containers.h"
#include "io/movie/ffmpeg.h"
#include "io/movie/source.h"

/* False if a copy would be out of step with the picture, or too long. */
bool sound_fits_as_it_is(const movie_stream *stream, const movie_source *source,
                         const container *container);

/* The options of the output's stream `number`. */
void sound_add_encoding(ffmpeg *process, int number, const movie_stream *stream,
                        const movie_source *source, const container *container);

#endif
