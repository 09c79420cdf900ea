/* How a movie's picture is to be encoded: the codec, the layout of its frames, and their labels. */
#ifndef IO_MOVIE_PICTURE_H
#define IO_MOVIE_PICTURE_H

#include "io/movie/ffmpeg.h"
#include "io/movie/source.h"

typedef struct picture_plan {
    const container *container;
    movie_codec codec;
    int quality;
    fsy_image shape; /* of the pictures from which the frames in the pipe are made */
    plane_layout layout;
    io_colour colour;        /* of those pictures; nothing to free */
    int primaries, transfer; /* the labels to write; BT.709 where `colour` has none */
} picture_plan;

picture_plan picture_choose(const container *container, const movie_format *format,
                            const movie_source *source, movie_encoding encoding);

bool picture_drops_alpha(const picture_plan *plan);

/* Whether the footage's clipped values are to be restored; see headroom.h. */
bool picture_takes_headroom(const picture_plan *plan, const movie_format *format,
                            const movie_source *source);

/* ffmpeg may have several encoders for a codec. They count from the best, and NULL ends them. */
const char *picture_encoder(movie_codec codec, int rank);

/* Labels the frames in the pipe, so that ffmpeg sees no need to convert them. */
void picture_add_input_options(ffmpeg *process, const picture_plan *plan);

/* Adds the filters and options for an encoder that picture_encoder() named. */
void picture_add_options(ffmpeg *process, const picture_plan *plan, const movie_format *format,
                         const char *encoder);

/* Adds a line for each thing that such a movie will not keep, or that its players may not show. */
void picture_add_notes(const picture_plan *plan, const movie_format *format, GPtrArray *notes);

#endif
