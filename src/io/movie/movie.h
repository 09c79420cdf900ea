/* Movies in and out, as raw frames through ffmpeg. */
#ifndef IO_MOVIE_MOVIE_H
#define IO_MOVIE_MOVIE_H

#include "io/base/error.h"

typedef struct ratio {
    int numerator, denominator;
} ratio;

typedef struct movie_format {
    fsy_image shape;     /* of a frame the right way up, without pixels; 8 or 16 bits */
    ratio rate;          /* frames a second */
    ratio pixel_aspect;  /* 0 over 1 if unknown */
    const char *decoder; /* the one that reads it whole; NULL for ffmpeg's choice */
} movie_format;

/* ffmpeg's name for the layout of an 8-bit or 16-bit picture. */
const char *movie_pixel_format(const fsy_image *shape);

bool movie_probe(const char *path, movie_format *format, GError **error);

typedef struct movie_decoder movie_decoder;

/* Gives frames at a constant rate: a variable one is evened out. */
movie_decoder *movie_decoder_new(const char *path, const movie_format *format, GError **error);
void movie_decoder_free(movie_decoder *decoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_decoder, movie_decoder_free)

/* The next frame, valid until the next call. After NULL, call only movie_decoder_finish(). */
const fsy_image *movie_decoder_next(movie_decoder *decoder);

/* Says whether the frames ended because the movie did. Damage that ffmpeg could pass over is
 * added to `notes`. */
bool movie_decoder_finish(movie_decoder *decoder, GPtrArray *notes, GError **error);

typedef struct movie_sound {
    const char *path; /* the movie that it comes from; NULL for none */
    bool is_excerpt;
    int first_frame, frame_count; /* of an excerpt */
} movie_sound;

typedef struct movie_encoder movie_encoder;

/* Whether the extension is that of a movie, though perhaps of a kind that we do not write. */
bool movie_has_extension(const char *path);

/* Those that we write, for g_free(). */
char *movie_list_extensions(void);

/* Refuses a kind that we do not write. */
bool movie_check_extension(const char *path, GError **error);

/* Tries the codecs on a blank frame, so that a movie that cannot be written is known at once.
 * The unfinished movie is kept in `draft_folder`, which is on the same file system. */
movie_encoder *movie_encoder_new(const char *path, const char *draft_folder,
                                 const movie_format *format, const movie_sound *sound,
                                 GError **error);

/* What the user should know about the codec that was chosen, or NULL. */
const char *movie_encoder_caveat(const movie_encoder *encoder);

bool movie_encoder_add(movie_encoder *encoder, const fsy_image *frame, GError **error);

/* Only this gives the movie its name. */
bool movie_encoder_finish(movie_encoder *encoder, GError **error);
void movie_encoder_free(movie_encoder *encoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_encoder, movie_encoder_free)

#endif
