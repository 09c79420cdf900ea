/* The footage that a movie is made from, and which part of it. */
#ifndef IO_MOVIE_SOURCE_H
#define IO_MOVIE_SOURCE_H

#include "io/image/metadata.h"
#include "io/movie/movie.h"

/* The YCbCr movie from which a result's unchanged pixels come; see headroom.h. */
typedef struct movie_original {
    const char *path; /* NULL if there is none */
    const movie_format *format;
    int first_frame;
} movie_original;

typedef struct movie_source {
    movie_original original;
    const char *path; /* NULL if the footage is no movie, and then what follows is zero */
    const movie_format *format;
    int first_frame, frame_count;
    bool is_excerpt;
    io_metadata metadata;
} movie_source;

/* Seconds on ffmpeg's clock at which the first frame is shown. */
static inline double source_start(const movie_source *source)
{
    return source->format->storage.picture_start +
           source->first_frame / ratio_value(source->format->rate);
}

static inline double source_seconds(const movie_source *source)
{
    return source->frame_count / ratio_value(source->format->rate);
}

static inline gint64 microseconds(double seconds)
{
    return (gint64)(seconds * G_USEC_PER_SEC + (seconds < 0 ? -0.5 : 0.5));
}

#endif
