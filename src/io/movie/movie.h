/* A movie's format, and its frames as ffmpeg decodes them. */
#ifndef IO_MOVIE_MOVIE_H
#define IO_MOVIE_MOVIE_H

#include "io/movie/containers.h"
#include "io/movie/contents.h"
#include "io/movie/planes.h"
#include "io/movie/reading.h"

/* How a file that was probed holds its frames. */
typedef struct movie_storage {
    const movie_contents *contents; /* owned by the decoder or cache; NULL without ffprobe */
    int stream;                     /* the index of the picture's stream */
    bool is_later_stream;           /* it is not the file's first video stream */
    const char *decoder;            /* the decoder that keeps alpha; NULL for ffmpeg's choice */
    plane_layout layout;            /* as the decoder hands frames over */
    bool is_converted;              /* to that layout, by ffmpeg */
    int converted_from;       /* the matrix that ffmpeg is then to use; 0 for its own choice */
    const char *pixel_format; /* ffmpeg's name for the layout */
    bool is_reshaped;         /* ffmpeg turns or crops it, as the file says */
    int degrees;              /* of that turn, anticlockwise */
    bool changes_shape, changes_colour; /* from one frame to another */
    movie_reading reading;
    bool is_retimed; /* ffmpeg by itself would not give each frame once at the rate */
    /* A frame that is up to this many periods early is shown right after the one before. */
    double most_early;
    int dropped_count; /* frames that come earlier than that */
    /* The first frame's time in seconds, for an ffmpeg that reads only the picture. */
    double first_time;
    bool has_captions; /* closed ones, inside the picture's stream */
    bool is_uneven, is_interlaced, is_bottom_first;
    double origin;        /* seconds on the file's clock, at which ffmpeg starts its own */
    double picture_start; /* seconds after that */
} movie_storage;

typedef struct movie_format {
    fsy_image shape;    /* of a frame the right way up, without pixels; 8 or 16 bits */
    ratio rate;         /* frames a second */
    ratio pixel_aspect; /* 0 over 1 if unknown */
    io_tags tags;       /* CICP, range, HDR levels, bits and timecode alone, so nothing to free */
    movie_storage storage;
} movie_format;

typedef struct movie_decoder movie_decoder;

/* Finds the format, and decodes from the first picture on at a constant rate. What the user should
 * know of the movie is added to `notes`. */
movie_decoder *movie_open(const char *path, movie_format *format, GPtrArray *notes, GError **error);

/* The same for a movie that was opened before. */
movie_decoder *movie_decoder_new(const char *path, const movie_format *format, GError **error);
void movie_decoder_free(movie_decoder *decoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_decoder, movie_decoder_free)

/* The size of one frame in the layout of `format->storage`. */
size_t movie_stored_bytes(const movie_format *format);

/* The next frame in that layout. After false, call only movie_decoder_finish(). */
bool movie_decoder_read(movie_decoder *decoder, void *stored);

/* The next frame as an RGB picture, which is valid until the next call; or NULL. */
const fsy_image *movie_decoder_next(movie_decoder *decoder);

/* Says whether the frames ended because the movie did. Damage that ffmpeg could pass over is
 * added to `notes`. */
bool movie_decoder_finish(movie_decoder *decoder, GPtrArray *notes, GError **error);

#endif
